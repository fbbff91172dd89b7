#include "frontend/floating/Number.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::floating {

/// Drops the two lowest bits: a half, and whether anything lies below that.
static Value roundOffTwoBits(Builder &ops, Value a, Value negative, Rounding rounding) {
  const Value below = ops.bit(a, 0), half = ops.bit(a, 1);
  const Value kept = ops.slice(a, 2, ops.width(a) - 2);
  const Value inexact = ops.bitOr({half, below}), positive = ops.bitNot(negative);
  auto roundsAway = [&] {
    switch (rounding) {
    case Rounding::Ceiling: return ops.bitAnd({inexact, positive});
    case Rounding::Floor: return ops.bitAnd({inexact, negative});
    case Rounding::HalfUp: return ops.bitAnd({half, ops.bitOr({below, positive})});
    case Rounding::HalfEven: return ops.bitAnd({half, ops.bitOr({below, ops.bit(kept, 0)})});
    default: return ops.zeros(1);
    }
  };
  return ops.binary(Op::Add, kept, ops.zeroExtend(roundsAway(), ops.width(kept)));
}

Number Arithmetic::normalise(Number a) {
  Wide &digits = a.significand;
  const unsigned width = digits.width();
  const Value isNonzero = digits.any();
  SmallVector<Value, 8> distance;
  for (unsigned step = llvm::PowerOf2Floor(std::max(width - 1, 1U)); step > 0; step /= 2) {
    distance.insert(distance.begin(), ops.bitNot(digits.top(step).any()));
    digits = digits.replacedIf(distance.front(), digits.slice(0, width - step).paddedTo(width));
  }
  const Value lowered =
      ops.binary(Op::Sub, a.exponent, ops.zeroExtend(ops.concat(distance), kExponentWidth));
  a.exponent = ops.choose(isNonzero, lowered, exponent(kExponentOfZero));
  return a;
}

Number Arithmetic::unpack(Value bits) {
  const Format format{ops.width(bits)};
  const Value fraction = ops.slice(bits, 0, format.fractionBits());
  const Value field = ops.slice(bits, format.fractionBits(), format.exponentBits());
  const Value normal = ops.any(field), hasFraction = ops.any(fraction);
  const Value special = ops.equals(field, lowMask(format.exponentBits()));
  const Value power = plus(ops.zeroExtend(field, kExponentWidth), -format.bias());
  return normalise({.negative = ops.bit(bits, format.width - 1),
                    .exponent = ops.choose(normal, power, exponent(1 - format.bias())),
                    .significand = {ops, ops.concat({fraction, normal})},
                    .infinite = ops.bitAnd({special, ops.bitNot(hasFraction)}),
                    .nan = ops.bitAnd({special, hasFraction})});
}

Value Arithmetic::pack(const Number &a, Format format) {
  const unsigned kept = format.fractionBits() + 2, magnitudeBits = format.width - 1;
  const Wide all = a.significand.paddedTo(std::max(a.significand.width(), kept + 1));
  Wide digits = all.top(kept).above({ops, all.slice(0, all.width() - kept).any()});

  const Value least = exponent(1 - format.bias());
  const Value subnormal = ops.binary(Op::SignedLess, a.exponent, least);
  digits = digits.replacedIf(subnormal,
                             digits.shiftedRightSticky(ops.binary(Op::Sub, least, a.exponent)));
  const Value biased = ops.slice(plus(a.exponent, format.bias()), 0, format.exponentBits());
  const Value field = ops.choose(subnormal, ops.zeros(format.exponentBits()), biased);

  // A carry out of the fraction moves on to the next exponent, and from the last to infinity.
  const Value last = roundOffTwoBits(ops, ops.zeroExtend(digits.slice(0, kept).value(), kept + 1),
                                     a.negative, Rounding::HalfEven);
  const Value base = ops.concat({ops.zeros(format.fractionBits()), field});
  const Value rounded = ops.binary(Op::Add, base, ops.zeroExtend(last, magnitudeBits));
  const Value tooLarge =
      ops.bitOr({a.infinite, ops.binary(Op::SignedLess, exponent(format.bias()), a.exponent)});
  const Value magnitude =
      ops.choose(tooLarge, ops.constant(format.infinity(), magnitudeBits), rounded);
  return ops.mux(
      a.nan, {ops.concat({magnitude, a.negative}), ops.constant(format.quietNan(), format.width)});
}

static Value negatedIf(Builder &ops, Value condition, Value a) {
  return ops.choose(condition, ops.binary(Op::Sub, ops.zeros(ops.width(a)), a), a);
}

Number Arithmetic::fromInteger(Value a, bool isSigned) {
  const unsigned width = ops.width(a);
  const Value no = ops.zeros(1), negative = isSigned ? ops.bit(a, width - 1) : no;
  return normalise({negative, exponent(width - 1), {ops, negatedIf(ops, negative, a)}, no, no});
}

Value Arithmetic::toInteger(const Number &a) {
  const Value distance = ops.binary(Op::Sub, exponent(63), a.exponent);
  const Value magnitude = ops.binary(Op::ShiftRight, a.significand.paddedTo(64).value(), distance);
  const Value tooLarge =
      ops.bitOr({a.infinite, ops.binary(Op::SignedLess, exponent(62), a.exponent)});
  const Value limit = ops.concat({ops.repeat(ops.bitNot(a.negative), 63), a.negative});
  const Value whole = ops.choose(tooLarge, limit, negatedIf(ops, a.negative, magnitude));
  return ops.choose(a.nan, ops.zeros(64), whole);
}

Number Arithmetic::roundToWhole(const Number &a, Rounding rounding) {
  const unsigned width = a.significand.width();
  const Value wholeFrom = exponent(width - 1);
  const Value isWhole = ops.binary(Op::SignedLess, wholeFrom, a.exponent);
  const Value point = ops.choose(isWhole, a.exponent, wholeFrom);
  const Wide scaled =
      a.significand.paddedTo(width + 2).shiftedRightSticky(ops.binary(Op::Sub, point, a.exponent));
  const Value whole = roundOffTwoBits(ops, scaled.value(), a.negative, rounding);
  return normalise({a.negative, point, {ops, whole}, a.infinite, a.nan});
}

} // namespace gatec::floating
