// The parts of Logisim's Arithmetic library that work on numbers of twice their width.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"
#include "ir/Limits.h"

namespace gatec::logisim {
namespace {

struct DoubleWord {
  Value low = kNoValue;
  /// Left out where the number fits `low`.
  Value high = kNoValue;
};

struct Division {
  Value quotient = kNoValue;
  Value remainder = kNoValue;
};

unsigned slowDelay(unsigned width) { return width * (width + 2); }

Value widen(Builder &ops, Value a, unsigned width, bool withSign) {
  return withSign ? ops.signExtend(a, width) : ops.zeroExtend(a, width);
}

Value negatedIf(Builder &ops, Value condition, Value a) {
  return ops.choose(condition, negated(ops, a), a);
}

/// a * b + c
DoubleWord multiplyAdd(Builder &ops, Value a, Value b, Value c, bool withSign) {
  const unsigned width = ops.width(a);
  if (2 * width <= kMaxWidth) {
    const Value wideA = widen(ops, a, 2 * width, withSign);
    const Value product = ops.binary(Op::Mul, wideA, widen(ops, b, 2 * width, withSign));
    const Value sum = ops.binary(Op::Add, product, widen(ops, c, 2 * width, withSign));
    return {ops.slice(sum, 0, width), ops.slice(sum, width, width)};
  }
  const Value product = ops.binary(Op::Mul, a, b);
  const auto [low, carry] = ops.addWithCarry(product, c, ops.zeros(1));
  Value high = ops.binary(Op::MulHigh, a, b);
  high = ops.binary(Op::Add, high, ops.zeroExtend(carry, width));
  if (withSign)
    for (const auto &[operand, excess] : {std::pair(a, b), {b, a}, {c, ops.constant(1, width)}})
      high =
          ops.binary(Op::Sub, high, ops.bitAnd({ops.repeat(topBit(ops, operand), width), excess}));
  return {low, high};
}

/// Without a choice of mode, Java's ints made a 32-bit product signed and any other unsigned.
bool multipliesWithSign(const PartBuilder &part, unsigned width) {
  const Version &version = part.version();
  if (version.isHolyCross() || version.evolutionSince(3, 2))
    return isSigned(part, version.isHolyCross());
  return width == 32 && !version.evolutionSince(2, 14, 5) &&
         !(version.isIta() && version.since(2, 14, 1));
}

void lowerMultiplier(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const bool withSign = multipliesWithSign(part, width);
  part.body(kArithmeticBody);
  const Value a = part.inputElseError({-40, -10}, width, "A");
  const Value b = part.inputElseError({-40, 10}, width, "B");
  const Value carry = zeroIfFloating(ops, part.input({-20, -20}, width, "carry in"));
  const unsigned carryOut = part.addPort({-20, 20}, width, "carry out", PortRole::Output);
  Value low = kNoValue;
  if (part.isWired(carryOut)) {
    const DoubleWord product = multiplyAdd(ops, a, b, carry, withSign);
    part.drive(carryOut, spoilBy(ops, product.high, {a, b, carry}), slowDelay(width));
    low = product.low;
  } else {
    low = ops.binary(Op::Add, ops.binary(Op::Mul, a, b), carry);
  }
  const Value undefined = fromLowestOne(ops, ops.undefinedBits(ops.bitXor({a, b, carry})));
  const Value errors = ops.bitOr({ops.errorBits(a), ops.errorBits(b), ops.errorBits(carry)});
  part.output({}, ops.taint(low, undefined, ops.bitNot(fromLowestOne(ops, errors))), "product",
              slowDelay(width));
}

/// Gives the low word of the quotient.
Division divideUnsigned(Builder &ops, DoubleWord number, Value divisor) {
  const unsigned width = ops.width(divisor);
  if (number.high == kNoValue)
    return {ops.binary(Op::Div, number.low, divisor), ops.binary(Op::Rem, number.low, divisor)};
  if (2 * width <= kMaxWidth) {
    const Value whole = ops.concat({number.low, number.high});
    const Division wide = divideUnsigned(ops, {whole}, ops.zeroExtend(divisor, 2 * width));
    return {ops.slice(wide.quotient, 0, width), ops.slice(wide.remainder, 0, width)};
  }
  Value rest = ops.binary(Op::Rem, number.high, divisor);
  SmallVector<Value> bits(width);
  for (unsigned bit = width; bit-- > 0;) {
    const Value next = ops.concat({ops.bit(number.low, bit), ops.slice(rest, 0, width - 1)});
    bits[bit] = ops.bitOr({topBit(ops, rest), ops.bitNot(ops.binary(Op::Less, next, divisor))});
    rest = ops.choose(bits[bit], ops.binary(Op::Sub, next, divisor), next);
  }
  return {ops.concat(bits), rest};
}

/// Rounds towards zero.
Division divideSigned(Builder &ops, DoubleWord number, Value divisor) {
  const Value negative = topBit(ops, number.high == kNoValue ? number.low : number.high);
  DoubleWord size{negatedIf(ops, negative, number.low)};
  if (number.high != kNoValue) {
    const Value flipped = ops.bitNot(number.high);
    const Value carry = ops.zeroExtend(ops.equals(number.low, 0), ops.width(divisor));
    size.high = ops.choose(negative, ops.binary(Op::Add, flipped, carry), number.high);
  }
  const Value divisorSign = topBit(ops, divisor);
  const Division result = divideUnsigned(ops, size, negatedIf(ops, divisorSign, divisor));
  return {negatedIf(ops, ops.bitXor({negative, divisorSign}), result.quotient),
          negatedIf(ops, negative, result.remainder)};
}

/// Logisim holds the dividend in a Java long, which is negative if its 64th bit is set, and then
/// rounds down.
Division divideAsLong(Builder &ops, DoubleWord number, Value divisor) {
  if (number.high == kNoValue || ops.width(divisor) != 32)
    return divideUnsigned(ops, number, divisor);
  const Value negative = topBit(ops, number.high);
  const Value flip = ops.repeat(negative, 32);
  const Division result = divideUnsigned(
      ops, {ops.bitXor({number.low, flip}), ops.bitXor({number.high, flip})}, divisor);
  const Value shortfall = ops.binary(Op::Add, divisor, ops.bitNot(result.remainder));
  return {ops.bitXor({result.quotient, flip}), ops.choose(negative, shortfall, result.remainder)};
}

/// Evolution 4.1 sign-extends both operands to 64 bits, even for an unsigned division.
Division divideSignExtended(Builder &ops, DoubleWord number, Value divisor) {
  const unsigned width = ops.width(divisor);
  const Value whole = number.high == kNoValue ? number.low : ops.concat({number.low, number.high});
  const Value dividend = ops.signExtend(whole, kMaxWidth);
  const Division wide = divideUnsigned(ops, {dividend}, ops.signExtend(divisor, kMaxWidth));
  return {ops.slice(wide.quotient, 0, width), ops.slice(wide.remainder, 0, width)};
}

Division divide(PartBuilder &part, Value a, std::optional<Value> upper, Value b) {
  Builder &ops = part.ops();
  const Version &version = part.version();
  const unsigned width = ops.width(a);
  const Value byZero = ops.equals(b, 0);
  const Value divisor = ops.choose(byZero, ops.constant(1, width), b);
  DoubleWord number{a, upper ? zeroIfFloating(ops, *upper) : kNoValue};
  if (version.isHolyCross())
    return (isSigned(part, true) ? divideSigned : divideUnsigned)(ops, number, divisor);
  if (!version.evolutionSince(3, 2))
    return divideAsLong(ops, number, divisor);

  const bool withSign = isSigned(part, false);
  const bool usesLongs = version.evolutionSince(4, 1) && width <= 32;
  if (upper && usesLongs)
    number.high = ops.choose(ops.equals(ops.floatingBits(*upper), lowMask(width)),
                             ops.repeat(topBit(ops, a), width), *upper);
  else if (upper && withSign) // A negative low word overrides the upper one.
    number.high = ops.bitOr({number.high, ops.repeat(topBit(ops, a), width)});
  if (withSign)
    return divideSigned(ops, number, divisor);
  if (!usesLongs)
    return divideUnsigned(ops, number, divisor);
  Division result = divideSignExtended(ops, number, divisor);
  if (width == 1) // The 1 that stands in for a zero divisor is not sign-extended.
    result = {ops.choose(byZero, a, result.quotient),
              ops.choose(byZero, ops.zeros(1), result.remainder)};
  return result;
}

void lowerDivider(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  part.body(kArithmeticBody);
  const Value a = part.input({-40, -10}, width, "dividend");
  const Value b = part.input({-40, 10}, width, "divisor");
  const std::optional<Value> upper = part.wiredInput({-20, -20}, width, "upper dividend");
  const Division result = divide(part, a, upper, b);
  const Value operands[] = {a, b,
                            !upper                         ? a
                            : part.version().isHolyCross() ? *upper
                                                           : zeroIfFloating(ops, *upper)};
  part.output({}, spoilBy(ops, result.quotient, operands), "quotient", slowDelay(width));
  part.output({-20, 20}, spoilBy(ops, result.remainder, operands), "remainder", slowDelay(width));
}

/// Finds one bit of the root for each two bits of the number, from the top down.
void lowerSquareRoot(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  part.body(kArithmeticBody);
  const Value low = part.input({-40, 0}, width, "input");
  const Value high = zeroIfFloating(ops, part.input({-20, -20}, width, "upper input"));
  if (width + 2 > kMaxWidth)
    part.refuse("is over 62 bits wide, which gatec does not compile");
  auto bitAt = [&](unsigned bit) { return ops.bit(bit < width ? low : high, bit % width); };
  Value root = ops.zeros(width);
  Value rest = root;
  for (unsigned pair = width; pair-- > 0;) {
    const Value next = ops.concat({bitAt(2 * pair), bitAt(2 * pair + 1), rest});
    const Value trial = ops.concat({ops.constant(1, 2), root});
    const Value fits = ops.bitNot(ops.binary(Op::Less, next, trial));
    rest = ops.slice(ops.choose(fits, ops.binary(Op::Sub, next, trial), next), 0, width);
    root = ops.slice(ops.concat({fits, root}), 0, width);
  }
  part.output({}, spoilBy(ops, root, {low, high}), "root", slowDelay(width));
  part.output({-20, 20}, spoilBy(ops, rest, {low, high}), "remainder", slowDelay(width));
}

/// Squares and multiplies. An undefined operand gives all ones.
void lowerExponentiator(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(32);
  const bool withSign = isSigned(part, false);
  part.body(kArithmeticBody);
  const Value base = part.input({-40, -10}, width, "base");
  const Value exponent = part.input({-40, 10}, width, "exponent");
  if (2 * width > kMaxWidth)
    part.refuse("is over 32 bits wide, which gatec does not compile");
  const Value one = ops.constant(1, 2 * width);
  Value power = one;
  Value square = widen(ops, base, 2 * width, withSign);
  for (unsigned bit = 0; bit < width; ++bit) {
    power = ops.choose(ops.bit(exponent, bit), ops.binary(Op::Mul, power, square), power);
    square = ops.binary(Op::Mul, square, square);
  }
  // A negative exponent gives 0 unless the base is 1. An unsigned one is read as a Java int.
  if (withSign || width == 32)
    power = ops.choose(topBit(ops, exponent),
                       withSign ? ops.zeroExtend(ops.equals(base, 1), 2 * width) : one, power);
  if (withSign && width == 1)
    power = ops.choose(base, one, power);
  power = asNumber(ops, spoilBy(ops, power, {base, exponent}));
  part.output({}, ops.slice(power, 0, width), "power", width + 2);
  part.output({-20, 20}, ops.slice(power, width, width), "upper power", width + 2);
}

} // namespace

ArrayRef<PartType> multiplyingParts() {
  static constexpr PartType kParts[] = {
      {"Multiplier", lowerMultiplier},
      {"Divider", lowerDivider},
      {"SquareRoot", lowerSquareRoot},
      {"Exponentiator", lowerExponentiator},
  };
  return kParts;
}

} // namespace gatec::logisim
