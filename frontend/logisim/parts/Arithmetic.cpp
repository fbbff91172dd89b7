// The parts of Logisim's Arithmetic library that add, compare and negate.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {
namespace {

/// Bits below the lowest undefined one are right. That one, x or E, spreads to all above it.
void lowerAddOrSubtract(PartBuilder &part, bool subtracts) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const unsigned delay = width + (subtracts ? 4 : 2);
  part.body(kArithmeticBody);
  const Value a = part.inputElseError({-40, -10}, width, "A");
  const Value b = part.inputElseError({-40, 10}, width, "B");
  const auto wiredCarry = part.wiredInput({-20, -20}, 1, subtracts ? "borrow in" : "carry in");
  const unsigned carryOut =
      part.addPort({-20, 20}, 1, subtracts ? "borrow out" : "carry out", PortRole::Output);
  const Value carryIn = wiredCarry ? ops.pull(*wiredCarry, ops.zeros(1)) : ops.zeros(1);

  Builder::Sum sum{};
  if (!wiredCarry && !part.isWired(carryOut))
    sum = {ops.binary(subtracts ? Op::Sub : Op::Add, a, b), carryIn};
  else
    sum = subtracts ? ops.subtract(a, b, carryIn) : ops.addWithCarry(a, b, carryIn);

  const Value badCarry = ops.zeroExtend(ops.undefinedBits(carryIn), width);
  const Value undefined = ops.bitOr({ops.undefinedBits(a), ops.undefinedBits(b), badCarry});
  // A subtractor inverts B and its borrows, which turns x into E.
  const Value errors =
      ops.bitOr({ops.errorBits(a), subtracts ? ops.undefinedBits(b) : ops.errorBits(b), badCarry});
  const Value floats = ops.equals(ops.bitAnd({lowestOne(ops, undefined), errors}), 0);
  const Value spoilt = fromLowestOne(ops, undefined);
  part.output({}, ops.taint(sum.value, spoilt, ops.repeat(floats, width)),
              subtracts ? "difference" : "sum", delay);
  const Value lost = ops.any(undefined);
  part.drive(carryOut, ops.taint(sum.carry, lost, subtracts ? ops.zeros(1) : floats), delay);
}

/// Logisim negates from the lowest bit up, and an undefined bit spreads as far as the first 1.
Value taintAsNegated(Builder &ops, Value result, Value a) {
  const Value ones = ops.isOne(a);
  const Value upToFirstOne =
      ops.bitXor({ones, ops.binary(Op::Sub, ones, ops.constant(1, ops.width(a)))});
  auto spread = [&](Value mask) {
    return ops.bitOr({mask, ops.bitAnd({fromLowestOne(ops, mask), upToFirstOne})});
  };
  const Value undefined = spread(ops.undefinedBits(a));
  return ops.taint(result, undefined, ops.bitNot(spread(ops.errorBits(a))));
}

void lowerNegator(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  part.body(kArithmeticBody);
  const Value a = part.input({-40, 0}, width, "input");
  part.output({}, taintAsNegated(ops, negated(ops, ops.isOne(a)), a), "output", width + 2);
}

void lowerAbsolute(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  part.body(kArithmeticBody);
  const Value a = part.input({-40, 0}, width, "input");
  const Value undefined = anyUndefined(ops, a);
  const Value flips = ops.bitAnd({topBit(ops, a), ops.bitNot(undefined)});
  const Value size = ops.choose(flips, negated(ops, a), a);
  part.output({}, taintAsNegated(ops, size, a), "output", width + 2);
  part.output({-20, 20}, spoil(ops, topBit(ops, size), undefined, undefined), "overflow",
              width + 2);
}

/// Logisim compares from the top bit down, so undefined bits below a difference do not matter.
void lowerComparator(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const Op less = isSigned(part, true) ? Op::SignedLess : Op::Less;
  part.body(kArithmeticBody);
  const std::optional<Value> wiredA = part.wiredInput({-40, -10}, width, "A");
  const std::optional<Value> wiredB = part.wiredInput({-40, 10}, width, "B");
  // In the new simulator, nothing equals nothing but cannot be compared with a number.
  const Value bare = !part.version().hasNewSimulator() ? ops.floating(width)
                     : wiredA || wiredB                ? ops.error(width)
                                                       : ops.zeros(width);
  const Value a = wiredA.value_or(bare);
  const Value b = wiredB.value_or(bare);
  const Value difference = ops.bitXor({a, b});
  const Value undefined = ops.undefinedBits(difference);
  const Value errors = ops.bitOr({ops.errorBits(a), ops.errorBits(b)});
  // Of two masks with no bit in common, the greater has the higher top bit.
  const Value lost = ops.binary(Op::Less, ops.isOne(difference), undefined);
  const Value isError = ops.binary(Op::Less, ops.bitXor({undefined, errors}), errors);
  auto answer = [&](int y, Value value, const char *name) {
    part.output({0, y}, spoil(ops, value, lost, isError), name, width + 2);
  };
  answer(-10, ops.binary(less, b, a), "greater");
  answer(0, ops.binary(Op::Equal, a, b), "equal");
  answer(10, ops.binary(less, a, b), "less");
}

void lowerMinMax(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  part.body(kArithmeticBody);
  const Value a = part.input({-40, -10}, width, "A");
  const Value b = part.input({-40, 10}, width, "B");
  const Value less = ops.binary(isSigned(part, false) ? Op::SignedLess : Op::Less, a, b);
  part.output({0, -10}, ops.choose(less, a, b), "minimum", width + 2);
  part.output({0, 10}, ops.choose(less, b, a), "maximum", width + 2);
}

} // namespace

ArrayRef<PartType> arithmeticParts() {
  static constexpr PartType kParts[] = {
      {"Adder", [](PartBuilder &part) { lowerAddOrSubtract(part, false); }},
      {"Subtractor", [](PartBuilder &part) { lowerAddOrSubtract(part, true); }},
      {"Negator", lowerNegator},
      {"Absolute", lowerAbsolute},
      {"Comparator", lowerComparator},
      {"MinMax", lowerMinMax},
  };
  return kParts;
}

} // namespace gatec::logisim
