#include "frontend/floating/Number.h"

namespace gatec::floating {

Value Arithmetic::isZero(const Number &a) {
  return ops.bitNot(ops.bitOr({a.significand.top(1).value(), a.infinite, a.nan}));
}

Number Arithmetic::negate(Number a) {
  a.negative = ops.bitNot(a.negative);
  return a;
}

Number Arithmetic::add(const Number &a, const Number &b) {
  // Three more bits are enough to round a difference correctly.
  const unsigned width = std::max(a.significand.width(), b.significand.width()) + 3;
  const Wide first = a.significand.paddedTo(width), second = b.significand.paddedTo(width);
  const Value sameExponent = ops.binary(Op::Equal, a.exponent, b.exponent);
  const Value swapped = ops.mux(sameExponent, {ops.binary(Op::SignedLess, a.exponent, b.exponent),
                                               first.combine(Op::Sub, second).bit(width)});
  const Value power = ops.choose(swapped, b.exponent, a.exponent);
  const Value distance = ops.binary(Op::Sub, power, ops.choose(swapped, a.exponent, b.exponent));
  const Wide larger = first.replacedIf(swapped, second);
  const Wide smaller = second.replacedIf(swapped, first).shiftedRightSticky(distance);

  const Value subtracts = ops.bitXor({a.negative, b.negative});
  const Wide sum =
      larger.combine(Op::Add, smaller).replacedIf(subtracts, larger.combine(Op::Sub, smaller));
  const Value finiteSign = ops.mux(sum.any(), {ops.bitAnd({a.negative, b.negative}),
                                               ops.choose(swapped, b.negative, a.negative)});
  return normalise(
      {.negative =
           ops.choose(a.infinite, a.negative, ops.choose(b.infinite, b.negative, finiteSign)),
       .exponent = plus(power, 1),
       .significand = sum,
       .infinite = ops.bitOr({a.infinite, b.infinite}),
       .nan = ops.bitOr({a.nan, b.nan, ops.bitAnd({a.infinite, b.infinite, subtracts})})});
}

Number Arithmetic::multiply(const Number &a, const Number &b) {
  const Value infinite = ops.bitOr({a.infinite, b.infinite});
  return normalise({.negative = ops.bitXor({a.negative, b.negative}),
                    .exponent = plus(ops.binary(Op::Add, a.exponent, b.exponent), 1),
                    .significand = Wide::product(ops, a.significand.value(), b.significand.value()),
                    .infinite = infinite,
                    .nan = ops.bitOr({a.nan, b.nan,
                                      ops.bitAnd({infinite, ops.bitOr({isZero(a), isZero(b)})})})});
}

Number Arithmetic::divide(const Number &a, const Number &b) {
  const unsigned width = a.significand.width();
  const Wide::Division exact =
      a.significand.paddedTo(2 * width + 2).dividedBy(b.significand.value());
  const Wide digits = exact.quotient.slice(0, width + 3).above({ops, ops.any(exact.remainder)});
  const Value byZero = isZero(b);
  return normalise({.negative = ops.bitXor({a.negative, b.negative}),
                    .exponent = ops.binary(Op::Sub, a.exponent, b.exponent),
                    .significand = digits.replacedIf(b.infinite, Wide::zeros(ops, width + 4)),
                    .infinite = ops.bitOr({a.infinite, byZero}),
                    .nan = ops.bitOr({a.nan, b.nan, ops.bitAnd({a.infinite, b.infinite}),
                                      ops.bitAnd({isZero(a), byZero})})});
}

/// By repeated squaring, since the power can pass 2000.
Value Arithmetic::powerOfTwoModulo(Value power, unsigned powerBits, Value modulus) {
  const unsigned width = ops.width(modulus);
  Value result = ops.constant(1, width);
  for (unsigned bit = powerBits; bit-- > 0;) {
    const Wide square = Wide::product(ops, result, result);
    const Wide next = square.extendedTo(2 * width + 1)
                          .replacedIf(ops.bit(power, bit), square.paddedTo(2 * width + 1));
    result = next.dividedBy(modulus).remainder;
  }
  return result;
}

Number Arithmetic::remainder(const Number &a, const Number &b) {
  // Counting in halves of b's last place, a modulo 2b also tells whether the quotient is odd.
  const unsigned width = a.significand.width() + 2;
  const Value half = b.significand.extendedTo(width).value();
  const Value divisor = b.significand.paddedTo(width - 1).extendedTo(width).value();
  const Value twice = b.significand.paddedTo(width).value();
  const Value distance = plus(ops.binary(Op::Sub, a.exponent, b.exponent), 1);
  const Value scale = powerOfTwoModulo(distance, kExponentWidth - 2, twice);
  Value rest =
      Wide::product(ops, a.significand.extendedTo(width).value(), scale).dividedBy(twice).remainder;

  const Value odd = ops.bitNot(ops.binary(Op::Less, rest, divisor));
  rest = ops.choose(odd, ops.binary(Op::Sub, rest, divisor), rest);
  const Value overshoots = ops.bitOr(
      {ops.binary(Op::Less, half, rest), ops.bitAnd({odd, ops.binary(Op::Equal, half, rest)})});
  rest = ops.choose(overshoots, ops.binary(Op::Sub, divisor, rest), rest);

  const Value reduced = ops.bitNot(ops.bitOr({b.infinite, ops.bit(distance, kExponentWidth - 1)}));
  return normalise({.negative = ops.bitXor({a.negative, ops.bitAnd({reduced, overshoots})}),
                    .exponent = ops.choose(reduced, plus(b.exponent, 1), a.exponent),
                    .significand = a.significand.paddedTo(width).replacedIf(reduced, {ops, rest}),
                    .infinite = ops.zeros(1),
                    .nan = ops.bitOr({a.nan, b.nan, a.infinite, isZero(b)})});
}

/// One bit at a time, as on paper.
Number Arithmetic::squareRoot(const Number &a) {
  const unsigned digits = a.significand.width() + 1;
  const Wide radicand = a.significand.paddedTo(2 * digits - 1)
                            .extendedTo(2 * digits)
                            .replacedIf(ops.bit(a.exponent, 0), a.significand.paddedTo(2 * digits));
  Wide root = Wide::zeros(ops, 0);
  Wide rest = Wide::zeros(ops, 1);
  for (unsigned found = 0; found < digits; ++found) {
    rest = rest.above(radicand.slice(2 * (digits - found - 1), 2));
    const Wide trial = root.above({ops, ops.constant(1, 2)}).extendedTo(found + 3);
    const Wide difference = rest.combine(Op::Sub, trial);
    const Value fits = ops.bitNot(difference.bit(found + 3));
    rest = rest.slice(0, found + 2).replacedIf(fits, difference.slice(0, found + 2));
    root = root.above({ops, fits});
  }
  return {.negative = a.negative,
          .exponent = ops.signExtend(ops.slice(a.exponent, 1, kExponentWidth - 1), kExponentWidth),
          .significand = root.above({ops, rest.any()}),
          .infinite = a.infinite,
          .nan = ops.bitOr({a.nan, ops.bitAnd({a.negative, ops.bitNot(isZero(a))})})};
}

} // namespace gatec::floating
