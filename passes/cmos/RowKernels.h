#pragma once

// The inner loops of the optimiser, on truth tables that are a whole number of blocks long.

#include "ir/Llvm.h"
#include "passes/evaluate/Lanes.h"

namespace gatec::cmos {

/// A table, or its inverse.
struct Rows {
  const Lanes *blocks;
  bool inverted = false;

  Rows operator~() const { return {blocks, !inverted}; }
  Rows invertedIf(bool invert) const { return {blocks, inverted != invert}; }
};

/// A node, and the ways in which it can take part in a function that is 1 on some rows and 0 on
/// others. A term is 0 on all of the zeros, and a factor is 1 on all of the ones.
struct Divisor {
  static constexpr uint32_t kTerm = 1, kInverseTerm = 2, kFactor = 4, kInverseFactor = 8, kAny = 15;
  uint32_t node;
  uint32_t roles = kAny;
};

/// The loops, in the widest instructions that this processor has. Results do not depend on which.
struct RowKernels {
  /// Stores the AND of `operands`, inverted on request, and says whether the AND has a 1.
  bool (*conjoin)(Lanes *out, ArrayRef<Rows> operands, bool invert, size_t blocks);
  /// out |= (a ^ b) & mask
  void (*addDifference)(Lanes *out, Rows a, Rows b, Rows mask, size_t blocks);
  /// Swaps two tables on the rows of `mask`.
  void (*exchange)(Lanes *a, Lanes *b, const Lanes *mask, size_t blocks);
  /// Counts the rows on which both are 1.
  unsigned (*countBoth)(Rows a, Rows b, size_t blocks);
  /// Takes from each divisor the roles that it cannot play, moves those that have one left to the
  /// front, and returns their number. `tables` holds one table for each node. `tests` counts work.
  size_t (*sieve)(MutableArrayRef<Divisor> divisors, const Lanes *tables, const Lanes *ones,
                  const Lanes *zeros, size_t blocks, uint64_t &tests);

  static RowKernels best();
};

} // namespace gatec::cmos
