#pragma once

#include "ir/Builder.h"

namespace gatec {

/// One change that a step makes, if `condition` is 1.
struct Commit {
  enum class Kind : uint8_t {
    Slot,   ///< Sets the slot numbered `target` to `data`.
    SlotAt, ///< Sets the slot numbered by `address` to `data`.
    Write,  ///< Stores `data` under `mask` at `address` in the memory numbered `target`.
    Clear,  ///< Zeroes the memory numbered `target`.
  };
  Kind kind = Kind::Slot;
  unsigned target = 0;
  Value condition = kNoValue;
  Value data = kNoValue;
  Value address = kNoValue;
  Value mask = kNoValue;
};

/// What one step does to the slots and memories, as loop-free logic on their old contents.
///
/// Each cell comes after its operands, and cells that nothing reads may remain. An Input cell reads
/// the slot numbered `parameter`, or if it has an operand, the slot that this numbers.
struct StepFunction {
  Module logic;
  /// Constant arrays, which a MemoryRead numbers after the memories.
  std::vector<std::vector<uint64_t>> tables;
  /// When this is 1 the function does not hold: the step must change nothing, and be run by events.
  Value gaveUp = kNoValue;
  /// In order.
  std::vector<Commit> commits;

  /// Visits each value that the function's effect rests on.
  void forEachRoot(function_ref<void(Value &)> visit) {
    visit(gaveUp);
    for (Commit &commit : commits)
      for (Value *root : {&commit.condition, &commit.data, &commit.address, &commit.mask})
        if (*root != kNoValue)
          visit(*root);
  }
  /// Drops the cells that no root depends on.
  void prune();
  /// Puts the second value of each pair in the place of the first, then folds, sorts and prunes.
  void replace(ArrayRef<std::pair<Value, Value>> replacements);
  Value lookUp(Builder &ops, Value index, std::vector<uint64_t> table, unsigned width);
  const std::vector<uint64_t> *tableOf(const Cell &read) const {
    return read.parameter < logic.memories.size() ? nullptr
                                                  : &tables[read.parameter - logic.memories.size()];
  }
};

} // namespace gatec
