#pragma once

// The two-valued operations that C++ has no operator for, or leaves undefined at the edges.
// Operands have no bits above their width; results may, and the caller masks them.

#include "ir/portable/Operation.h"

namespace gatec {

constexpr int64_t toSigned(uint64_t a, unsigned width) {
  return static_cast<int64_t>(a << (64 - width)) >> (64 - width);
}

constexpr uint64_t divide(uint64_t a, uint64_t b) { return b ? a / b : ~uint64_t{0}; }
constexpr uint64_t modulo(uint64_t a, uint64_t b) { return b ? a % b : a; }
constexpr uint64_t shiftLeft(uint64_t a, uint64_t b) { return b < 64 ? a << b : 0; }
constexpr uint64_t shiftRight(uint64_t a, uint64_t b) { return b < 64 ? a >> b : 0; }

constexpr uint64_t signedShiftRight(uint64_t a, uint64_t b, unsigned width) {
  return static_cast<uint64_t>(toSigned(a, width) >> (b < 64 ? b : 63));
}

constexpr uint64_t multiplyHigh(uint64_t a, uint64_t b, unsigned width) {
  if (width <= 32)
    return a * b >> width;
  const uint64_t a0 = a & 0xffffffff, a1 = a >> 32, b0 = b & 0xffffffff, b1 = b >> 32;
  const uint64_t middle = a1 * b0 + (a0 * b0 >> 32);
  const uint64_t high = a1 * b1 + (middle >> 32) + ((a0 * b1 + (middle & 0xffffffff)) >> 32);
  return high << (64 - width) | shiftRight(a * b, width);
}

/// Any operation for which isArithmetic() holds. `width` is that of `a`.
constexpr uint64_t calculate(Op op, uint64_t a, uint64_t b, unsigned width) {
  switch (op) {
  case Op::Add: return a + b;
  case Op::Sub: return a - b;
  case Op::Mul: return a * b;
  case Op::MulHigh: return multiplyHigh(a, b, width);
  case Op::Div: return divide(a, b);
  case Op::Rem: return modulo(a, b);
  case Op::Equal: return a == b;
  case Op::Less: return a < b;
  case Op::SignedLess: return toSigned(a, width) < toSigned(b, width);
  case Op::ShiftLeft: return shiftLeft(a, b);
  case Op::ShiftRight: return shiftRight(a, b);
  default: return signedShiftRight(a, b, width);
  }
}

} // namespace gatec
