#pragma once

#include "ir/Builder.h"

namespace gatec::floating {

/// An unsigned number that may be wider than a cell. One that fits in a cell takes just one.
class Wide {
public:
  Wide(Builder &ops, Value value) : Wide(ops, ArrayRef<Value>(value)) {}
  static Wide zeros(Builder &ops, unsigned width);

  unsigned width() const;
  /// Only for a number that fits in a cell.
  Value value() const { return words.front(); }

  Wide slice(unsigned low, unsigned width) const;
  Wide top(unsigned count) const { return slice(width() - count, count); }
  Value bit(unsigned index) const { return slice(index, 1).value(); }
  /// This number with `low` joined on below it.
  Wide above(const Wide &low) const;
  /// These two add zeros, below and above.
  Wide paddedTo(unsigned newWidth) const { return above(zeros(*ops, newWidth - width())); }
  Wide extendedTo(unsigned newWidth) const { return zeros(*ops, newWidth - width()).above(*this); }

  Value any() const;
  /// `other` where `condition` is 1, else this.
  Wide replacedIf(Value condition, const Wide &other) const;
  /// Add or Sub. The result has one more bit, for the carry or borrow.
  Wide combine(Op op, const Wide &other) const;
  /// The lowest bit of the result also says whether any 1 was shifted out.
  Wide shiftedRightSticky(Value distance) const;

  static Wide product(Builder &ops, Value a, Value b);
  struct Division;
  /// `divisor` must be narrower than a cell.
  Division dividedBy(Value divisor) const;

private:
  Wide(Builder &ops, ArrayRef<Value> lowestFirst);

  Builder *ops;
  /// Lowest first. All but the last are kMaxWidth wide.
  SmallVector<Value, 2> words;
};

struct Wide::Division {
  Wide quotient;
  Value remainder;
};

} // namespace gatec::floating
