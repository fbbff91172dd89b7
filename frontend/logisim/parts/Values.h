#pragma once

// Helpers for Logisim's rules about x and E. Unless stated they give neither, and each folds away
// when its operands are always 0 or 1.

#include "ir/Builder.h"

namespace gatec::logisim {

inline Value anyUndefined(Builder &ops, Value a) { return ops.any(ops.undefinedBits(a)); }
inline Value anyError(Builder &ops, Value a) { return ops.any(ops.errorBits(a)); }
/// 1 for each bit that is 0.
inline Value isZero(Builder &ops, Value a) { return ops.bitNot(ops.isNotZero(a)); }
inline Value topBit(Builder &ops, Value a) { return ops.bit(a, ops.width(a) - 1); }
inline Value negated(Builder &ops, Value a) {
  return ops.binary(Op::Sub, ops.zeros(ops.width(a)), a);
}
/// The lowest 1 of a mask alone, or with all bits above it.
inline Value lowestOne(Builder &ops, Value mask) { return ops.bitAnd({mask, negated(ops, mask)}); }
inline Value fromLowestOne(Builder &ops, Value mask) {
  return ops.bitOr({mask, negated(ops, mask)});
}

/// Makes all of `a` undefined if the bit `undefined` is 1: E if the bit `error` is too, else x.
Value spoil(Builder &ops, Value a, Value undefined, Value error);
/// All E if any bit of the operands is E, else all x if any is x, else `a`.
Value spoilBy(Builder &ops, Value a, ArrayRef<Value> operands);
/// Makes x of the bits that `mask` selects.
Value release(Builder &ops, Value a, Value mask);
/// What Java makes of a value: all ones if any bit is undefined.
Value asNumber(Builder &ops, Value a);
/// 0 if all of `a` floats, else `a` as it is.
Value zeroIfFloating(Builder &ops, Value a);
/// The number of the last of `bits` that is 1, or 0. With `firstWins`, of the first.
Value indexOfOne(Builder &ops, ArrayRef<Value> bits, unsigned width, bool firstWins = false);

} // namespace gatec::logisim
