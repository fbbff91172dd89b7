// Counters. Ripple counters are given their settled counts, without the glitches between.

#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

Value plusOne(Builder &ops, Value count) {
  return ops.binary(Op::Add, count, ops.constant(1, ops.width(count)));
}

Value plusOneModulo(Builder &ops, Value count, unsigned modulus) {
  return ops.mux(ops.equals(count, modulus - 1),
                 {plusOne(ops, count), ops.zeros(ops.width(count))});
}

struct Binary {
  static Value up(Builder &ops, Value count) { return plusOne(ops, count); }
  static Value down(Builder &ops, Value count) {
    return ops.binary(Op::Sub, count, ops.constant(1, 4));
  }
  static Value isLast(Builder &ops, Value count) { return ops.equals(count, 15); }
};

/// A count above 9 can be loaded, and then leaves by the path in the data sheets' state diagram.
struct Decimal {
  static Value up(Builder &ops, Value count) {
    return lookUp(ops, count, {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 11, 6, 13, 4, 15, 2}, 4);
  }
  static Value down(Builder &ops, Value count) {
    return ops.mux(ops.equals(count, 0), {Binary::down(ops, count), ops.constant(9, 4)});
  }
  static Value isLast(Builder &ops, Value count) {
    return ops.bitAnd({ops.bit(count, 0), ops.bit(count, 3)});
  }
};

template <class Base>
Value countEitherWay(Builder &ops, Value count, Value upward) {
  return ops.mux(upward, {Base::down(ops, count), Base::up(ops, count)});
}

template <class Base>
Value isTerminalCount(Builder &ops, Value count, Value upward) {
  return ops.mux(upward, {ops.equals(count, 0), Base::isLast(ops, count)});
}

/// "CLR" acts at once and "SCLR" on the clock edge. Without "UP" it counts upward.
template <class Base>
void synchronousCounter(Unit &unit) {
  Builder &ops = unit.ops;
  const Value upward = unit.all("UP"), carryIn = unit.in("ENT");
  const Value count = unit.state(4, {.clear = unit.any("CLR")}, [&](Value now) {
    const Value counting = ops.bitAnd({unit.in("ENP"), carryIn});
    const Value counted = ops.choose(counting, countEitherWay<Base>(ops, now, upward), now);
    const Value loaded = ops.mux(unit.in("PE"), {counted, unit.in("D")});
    return ops.mux(unit.any("SCLR"), {loaded, ops.zeros(4)});
  });
  unit.out("Q", count);
  unit.out("CO", ops.bitAnd({carryIn, isTerminalCount<Base>(ops, count, upward)}));
}

RegisterInputs presetControls(Unit &unit) {
  return {.clear = unit.any("CLR"), .load = unit.in("LOAD"), .loadData = unit.in("D")};
}

template <class Base>
void reversibleCounter(Unit &unit) {
  Builder &ops = unit.ops;
  const Value upward = unit.in("UP");
  RegisterInputs controls = presetControls(unit);
  controls.enable = unit.in("E");
  const Value count =
      unit.state(4, controls, [&](Value now) { return countEitherWay<Base>(ops, now, upward); });
  const Value terminal = isTerminalCount<Base>(ops, count, upward);
  const Value carry = ops.bitAnd({terminal, controls.enable});
  unit.out("Q", count);
  unit.out("TC", terminal);
  unit.out("CO", carry);
  unit.out("RC", ops.bitAnd({carry, ops.bitNot(unit.in("CLK"))}));
}

/// Both clocks rest high. It counts at the end of a low pulse, and a latch recalls on which.
template <class Base>
void dualClockCounter(Unit &unit) {
  Builder &ops = unit.ops;
  const Value up = unit.in("UP"), down = unit.in("DOWN"), upPulse = ops.bitNot(up);
  RegisterInputs controls = presetControls(unit);
  controls.clock = ops.bitAnd({up, down});
  const Value upward = ops.latch(ops.bitNot(controls.clock), upPulse);
  const Value count =
      unit.state(4, controls, [&](Value now) { return countEitherWay<Base>(ops, now, upward); });
  unit.out("Q", count);
  unit.out("CO", ops.bitAnd({Base::isLast(ops, count), upPulse}));
  unit.out("BO", ops.bitAnd({ops.equals(count, 0), ops.bitNot(down)}));
}

/// A divider by two, and one by `modulus` on a clock of its own. "NINE" wins over "CLR".
template <unsigned modulus>
void splitCounter(Unit &unit) {
  Builder &ops = unit.ops;
  const Value nine = unit.has("NINE") ? unit.all("NINE") : ops.zeros(1);
  const Value clear = ops.bitAnd({unit.all("CLR"), ops.bitNot(nine)});
  const Value low = unit.state(
      1, {.clear = clear, .load = nine, .loadData = ops.ones(1)},
      [&](Value now) { return ops.bitNot(now); }, "CKA");
  auto next = [&](Value now) {
    // The 7492 divides by three and then by two.
    return modulus == 6   ? lookUp(ops, now, {1, 2, 4, 4, 5, 6, 0, 0}, 3)
           : modulus == 8 ? plusOne(ops, now)
                          : plusOneModulo(ops, now, modulus);
  };
  const Value high =
      unit.state(3, {.clear = clear, .load = nine, .loadData = ops.constant(4, 3)}, next, "CKB");
  unit.out("Q", ops.concat({low, high}));
}

template <unsigned width>
void rippleCounter(Unit &unit) {
  unit.out("Q", unit.state(width, {.clear = unit.any("CLR")},
                           [&](Value now) { return plusOne(unit.ops, now); }));
}

/// The 4060 also brings out the two inverters of its oscillator.
void oscillatorCounter(Unit &unit) {
  rippleCounter<14>(unit);
  unit.out("OSC", unit.ops.bitNot(unit.ops.bitOr({unit.in("CLK"), unit.in("CLR")})));
}

/// Either pin can serve as the clock, while the other lets it through.
template <class Base>
void gatedCounter(Unit &unit) {
  Builder &ops = unit.ops;
  const Value clock = ops.bitOr({unit.in("CLK"), unit.in("INH")});
  unit.out("Q", unit.state(4, {.clock = clock, .clear = unit.any("CLR")},
                           [&](Value now) { return Base::up(ops, now); }));
}

void decodedCounter(Unit &unit) {
  Builder &ops = unit.ops;
  const unsigned steps = unit.pins("Q").size();
  const Value count = unit.state(4, {.clock = unit.all("CLK"), .clear = unit.any("CLR")},
                                 [&](Value now) { return plusOneModulo(ops, now, steps); });
  unit.out("Q", oneHot(ops, count, ops.ones(1), steps));
  unit.out("CO", ops.binary(Op::Less, count, ops.constant(steps / 2, 4)));
}

Value byteCount(Unit &unit, RegisterInputs controls) {
  controls.enable = unit.any("E");
  controls.clear = unit.any("CLR");
  const Value count = unit.state(8, controls, [&](Value now) { return plusOne(unit.ops, now); });
  unit.out("CO", unit.ops.equals(count, 255));
  return count;
}

void counterWithOutputRegister(Unit &unit) {
  unit.out("Q", unit.store({.data = byteCount(unit, {})}, "RCLK"));
}

void counterWithInputRegister(Unit &unit) {
  const Value preset = unit.store({.data = unit.in("IO"), .enable = unit.all("RE")}, "RCLK");
  unit.out("IO", byteCount(unit, {.load = unit.in("LOAD"), .loadData = preset}));
}

constexpr char kClearAtOnce[] = "~CLR CLK D0-3 ENP GND ~PE ENT Q3-0> CO> VCC";
constexpr char kClearOnEdge[] = "~SCLR CLK D0-3 ENP GND ~PE ENT Q3-0> CO> VCC";
constexpr char kReversible[] = "D1 Q1-0> ~E ~UP Q2-3> GND D3-2 ~LOAD TC> ~RC> CLK D0 VCC";
constexpr char kReversibleCmos[] = "LOAD Q3> D3 D0 ~E Q0> ~CO> GND CLR UP Q1> D1-2 Q2> CLK VCC";
constexpr char kDualClock[] = "D1 Q1-0> DOWN UP Q2-3> GND D3-2 ~LOAD ~CO> ~BO> CLR D0 VCC";
constexpr char kDualGated[] = "1CLK 1~INH 1Q0-3> 1CLR GND 2CLK 2~INH 2Q0-3> 2CLR VCC";

constexpr ChipRow kCounterChips[] = {
    {"74160 40160", kClearAtOnce, synchronousCounter<Decimal>},
    {"74161 40161", kClearAtOnce, synchronousCounter<Binary>},
    {"74162 40162", kClearOnEdge, synchronousCounter<Decimal>},
    {"74163 40163", kClearOnEdge, synchronousCounter<Binary>},
    {"74169 74669", "UP CLK D0-3 ~ENP GND ~PE ~ENT Q3-0> ~CO> VCC", synchronousCounter<Binary>},
    {"74190", kReversible, reversibleCounter<Decimal>},
    {"74191", kReversible, reversibleCounter<Binary>},
    {"4510", kReversibleCmos, reversibleCounter<Decimal>},
    {"4516", kReversibleCmos, reversibleCounter<Binary>},
    {"74192 40192", kDualClock, dualClockCounter<Decimal>},
    {"74193 40193", kDualClock, dualClockCounter<Binary>},
    {"7490", "~CKB CLR0-1 NC VCC NINE0-1 Q2-1> GND Q3> Q0> NC ~CKA", splitCounter<5>},
    {"7492", "~CKB NC NC NC VCC CLR0-1 Q3-2> GND Q1-0> NC ~CKA", splitCounter<6>},
    {"7493", "~CKB CLR0-1 NC VCC NC NC Q2-1> GND Q3> Q0> NC ~CKA", splitCounter<8>},
    {"74290", "NINE0 NC NINE1 Q2-1> NC GND Q3> Q0> ~CKA ~CKB CLR0-1 VCC", splitCounter<5>},
    {"74293", "NC NC NC Q2-1> NC GND Q3> Q0> ~CKA ~CKB CLR0-1 VCC", splitCounter<8>},
    {"74390", "1~CKA 1CLR 1Q0> 1~CKB 1Q1-3> GND 2Q3-1> 2~CKB 2Q0> 2CLR 2~CKA VCC", splitCounter<5>},
    {"74393", "1~CLK 1CLR 1Q0-3> GND 2Q3-0> 2CLR 2~CLK VCC", rippleCounter<4>},
    {"4020", "Q11-13> Q5-4> Q6> Q3> GND Q0> ~CLK CLR Q8-7> Q9-10> VCC", rippleCounter<14>},
    {"4024", "~CLK CLR Q6-3> GND NC Q2> NC Q1-0> NC VCC", rippleCounter<7>},
    {"4040", "Q11> Q5-4> Q6> Q3-1> GND Q0> ~CLK CLR Q8-7> Q9-10> VCC", rippleCounter<12>},
    {"4060", "Q11-13> Q5-4> Q6> Q3> GND OSC> ~OSC> ~CLK CLR Q8-7> Q9> VCC", oscillatorCounter},
    {"4518", kDualGated, gatedCounter<Decimal>},
    {"4520", kDualGated, gatedCounter<Binary>},
    {"4017", "Q5> Q1-0> Q2> Q6-7> Q3> GND Q8> Q4> Q9> CO> ~CLK1 CLK0 CLR VCC", decodedCounter},
    {"4022", "Q1-0> Q2> Q5-6> NC Q3> GND NC Q7> Q4> CO> ~CLK1 CLK0 CLR VCC", decodedCounter},
    {"74590", "Q1-7^ GND ~CO> ~CLR CLK ~E RCLK ~OE Q0^ VCC", counterWithOutputRegister},
    {"74593", "IO0-7* ~LOAD GND ~CO> ~CLR CLK ~E0 E1 RCLK ~RE ~OE0 OE1 VCC",
     counterWithInputRegister},
};

} // namespace

ArrayRef<ChipRow> counterChips() { return kCounterChips; }

} // namespace gatec::chips
