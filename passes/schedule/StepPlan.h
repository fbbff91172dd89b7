#pragma once

#include "passes/schedule/StepFunction.h"

#include <llvm/ADT/DenseMap.h>

namespace gatec {

/// Where each cell of a step function is computed, so that little is computed in vain. The C++
/// writer and the native code generator both follow it:
///
/// 1. Compute block 0, and stop if the function gave up.
/// 2. For each of `conditional`, compute its block if its condition is 1.
/// 3. Make the commits.
///
/// Constants and plain slot reads are in no block: they are used in place.
struct StepPlan {
  using BlockId = uint32_t;

  StepFunction function;
  /// The cells of each block, in order.
  std::vector<std::vector<Value>> blocks;
  /// The Mux cells that branch, and for each arm the block to compute first. Equal arms share one.
  llvm::DenseMap<Value, std::vector<BlockId>> branches;
  std::vector<std::pair<Value, BlockId>> conditional;
  /// How many operands and roots each cell is.
  std::vector<uint32_t> uses;

  explicit StepPlan(StepFunction source);

  static bool isUsedInPlace(const Cell &cell) { return cell.operands.empty(); }
  /// In cells, taking a branch to run a quarter of the time.
  size_t usualCost() const { return (3 * blocks[0].size() + uses.size()) / 4; }
  /// The commits, in runs that share a condition.
  std::vector<ArrayRef<Commit>> commitRuns() const;
};

} // namespace gatec
