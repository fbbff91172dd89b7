// Adders, comparators and arithmetic-logic units.

#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

void adderChip(Unit &unit) {
  const Value a = unit.in("A"), b = unit.in("B");
  const Builder::Sum sum = unit.ops.addWithCarry(a, b, unit.in("CI"));
  unit.out("S", sum.value);
  unit.out("CO", sum.carry);
}

void byteComparator(Unit &unit) {
  Builder &ops = unit.ops;
  const Value a = unit.in("A"), b = unit.in("B");
  unit.out("EQ", ops.bitAnd({ops.binary(Op::Equal, a, b), unit.all("E")}));
  unit.out("GT", ops.binary(Op::Less, b, a));
}

void cascadingComparator(Unit &unit) {
  Builder &ops = unit.ops;
  const Value a = unit.in("A"), b = unit.in("B"), equalBelow = unit.in("EQI");
  const Value equal = ops.binary(Op::Equal, a, b);
  auto exceeds = [&](Value high, Value low, StringRef opposite) {
    const Value below = ops.bitNot(ops.bitOr({equalBelow, unit.in(opposite)}));
    return ops.choose(equal, below, ops.binary(Op::Less, low, high));
  };
  unit.out("GT", exceeds(a, b, "LTI"));
  unit.out("LT", exceeds(b, a, "GTI"));
  unit.out("EQ", ops.bitAnd({equal, equalBelow}));
}

void parityChecker(Unit &unit) { unit.out("ODD", unit.ops.bitXor(unit.bits("A"))); }

/// True, complement, zero or one.
void complementer(Unit &unit) {
  Builder &ops = unit.ops;
  const Value a = unit.in("A"), c = unit.in("C");
  const Value passed = ops.choose(c, a, ops.bitNot(a));
  unit.out("Y", ops.mux(unit.in("B"), {passed, ops.repeat(ops.bitNot(c), 4)}));
}

/// With active-high data, each of the 74181's sixteen sums is `either + both`.
void alu74181(Unit &unit) {
  Builder &ops = unit.ops;
  const Value a = unit.in("A"), b = unit.in("B"), notB = ops.bitNot(b);
  SmallVector<Value, 4> s;
  for (Value select : unit.bits("S"))
    s.push_back(ops.repeat(select, 4));
  const Value either = ops.bitOr({a, ops.bitAnd({b, s[0]}), ops.bitAnd({notB, s[1]})});
  const Value both = ops.bitOr({ops.bitAnd({a, notB, s[2]}), ops.bitAnd({a, b, s[3]})});
  const Builder::Sum sum = ops.addWithCarry(either, both, unit.in("CI"));
  const Value result = ops.mux(unit.in("M"), {sum.value, ops.bitNot(ops.bitXor({either, both}))});
  unit.out("F", result);
  unit.out("CO", sum.carry);
  unit.out("EQ", ops.equals(result, 15));
  unit.out("X", ops.any(both));
  unit.out("Y", ops.addWithCarry(either, both, ops.ones(1)).carry);
}

void lookAheadCarry(Unit &unit) {
  Builder &ops = unit.ops;
  const SmallVector<Value, 8> generate = unit.bits("G"), propagate = unit.bits("P");
  auto ripple = [&](Value carry) {
    SmallVector<Value, 4> carries;
    for (unsigned i = 0; i < 4; ++i)
      carries.push_back(carry = ops.bitOr({generate[i], ops.bitAnd({propagate[i], carry})}));
    return carries;
  };
  unit.out("C", ops.concat(ripple(unit.in("CI"))));
  unit.out("GO", ripple(ops.zeros(1)).back());
  unit.out("PO", ops.bitAnd(propagate));
}

/// Clear, B - A, A - B, A + B, XOR, OR, AND, preset.
void alu74381(Unit &unit) {
  Builder &ops = unit.ops;
  const Value a = unit.in("A"), b = unit.in("B"), mode = unit.in("S");
  const Value notB = ops.bitNot(b), zeros = ops.zeros(4), ones = ops.ones(4);
  const Value left = ops.mux(ops.equals(mode, 1), {a, ops.bitNot(a)});
  const Value right = ops.choose(ops.equals(mode, 2), notB, b);
  const Value sum = ops.addWithCarry(left, right, unit.in("CI")).value;
  const Value either = ops.bitOr({left, right}), both = ops.bitAnd({left, right});
  unit.out("F", ops.mux(mode, {zeros, sum, sum, sum, ops.bitXor({a, b}), either, both, ones}));

  const Value propagate =
      ops.mux(mode, {ones, either, either, either, a, both, ops.bitOr({a, notB}), both});
  const Value generate = ops.mux(mode, {ones, both, both, both, both, zeros, notB, zeros});
  unit.out("P", ops.equals(propagate, 15));
  unit.out("G", ops.addWithCarry(propagate, generate, ops.zeros(1)).carry);
}

constexpr ChipRow kArithmeticChips[] = {
    {"7483", "A3 S2> A2 B2 VCC S1> B1 A1 S0> A0 B0 GND CI CO> S3> B3", adderChip},
    {"74283", "S1> B1 A1 S0> A0 B0 CI GND CO> S3> B3 A3 S2> A2 B2 VCC", adderChip},
    {"4008", "A3 B2 A2 B1 A1 B0 A0 GND CI S0-3> CO> B3 VCC", adderChip},
    {"7485", "B3 LTI EQI GTI GT> EQ> LT> GND B0 A0 B1 A1-2 B2 A3 VCC", cascadingComparator},
    {"74521 74688", "~E A0 B0 A1 B1 A2 B2 A3 B3 GND A4 B4 A5 B5 A6 B6 A7 B7 ~EQ> VCC",
     byteComparator},
    {"74682 74684", "~GT> A0 B0 A1 B1 A2 B2 A3 B3 GND A4 B4 A5 B5 A6 B6 A7 B7 ~EQ> VCC",
     byteComparator},
    {"74280", "A6-7 NC A8 ~ODD> ODD> GND A0-5 VCC", parityChecker},
    {"7487", "C A0 Y0> NC A1 Y1> GND B Y2> A2 NC Y3> A3 VCC", complementer},
    {"74181", "B0 A0 S3-0 ~CI M F0-2> GND F3> EQ_ X> ~CO> Y> B3 A3 B2 A2 B1 A1 VCC", alu74181},
    {"74182", "~G1 ~P1 ~G0 ~P0 ~G3 ~P3 ~PO> GND C2> ~GO> C1-0> CI ~G2 ~P2 VCC", lookAheadCarry},
    {"74381", "A1 B1 A0 B0 S0-2 F0-1> GND F2-3> ~G> ~P> CI B3 A3 B2 A2 VCC", alu74381},
};

} // namespace

ArrayRef<ChipRow> arithmeticChips() { return kArithmeticChips; }

} // namespace gatec::chips
