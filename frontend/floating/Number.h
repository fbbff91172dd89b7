#pragma once

// IEEE 754 arithmetic, made of integer cells so that every back end can run it.

#include "frontend/floating/Wide.h"

namespace gatec::floating {

/// A binary format, of 8 (1-4-3), 16, 32 or 64 bits.
struct Format {
  unsigned width;

  unsigned fractionBits() const {
    return width == 8 ? 3 : width == 16 ? 10 : width == 32 ? 23 : 52;
  }
  unsigned exponentBits() const { return width - 1 - fractionBits(); }
  int bias() const { return (1 << (exponentBits() - 1)) - 1; }
  uint64_t infinity() const { return lowMask(exponentBits()) << fractionBits(); }
  uint64_t quietNan() const { return infinity() | uint64_t{1} << (fractionBits() - 1); }
};

/// A number taken apart, at any precision. Nothing is rounded until it is packed.
struct Number {
  Value negative;
  /// Signed, and the power of two that the significand's top bit stands for.
  Value exponent;
  /// Its top bit is 1 unless the number is zero. Its lowest may stand for all that lies below.
  Wide significand;
  /// `nan` overrules `infinite`, which overrules the two members above.
  Value infinite;
  Value nan;
};

enum class Rounding { Ceiling, Floor, HalfUp, HalfEven, TowardZero };

/// All operands must be free of x and E, and those of one call must come from one format.
class Arithmetic {
public:
  explicit Arithmetic(Builder &ops) : ops(ops) {}

  /// The format follows from the width.
  Number unpack(Value bits);
  /// Rounds to nearest, ties to even. Every NaN becomes the format's quiet one.
  Value pack(const Number &a, Format format);
  Number fromInteger(Value a, bool isSigned);
  /// A whole number as 64 signed bits. It saturates, and NaN gives 0.
  Value toInteger(const Number &a);
  Number roundToWhole(const Number &a, Rounding rounding);

  Number negate(Number a);
  /// An exact product may be an operand too, which makes a fused multiply-add.
  Number add(const Number &a, const Number &b);
  Number multiply(const Number &a, const Number &b);
  Number divide(const Number &a, const Number &b);
  /// What is left after taking away the multiple of `b` that is nearest to `a`.
  Number remainder(const Number &a, const Number &b);
  Number squareRoot(const Number &a);

private:
  static constexpr unsigned kExponentWidth = 14;
  /// Below that of any other number, product or quotient.
  static constexpr int kExponentOfZero = -4096;

  Value exponent(int power) { return ops.constant(power, kExponentWidth); }
  Value plus(Value a, int b) { return ops.binary(Op::Add, a, ops.constant(b, ops.width(a))); }
  Value isZero(const Number &a);
  Number normalise(Number a);
  Value powerOfTwoModulo(Value power, unsigned powerBits, Value modulus);

  Builder &ops;
};

} // namespace gatec::floating
