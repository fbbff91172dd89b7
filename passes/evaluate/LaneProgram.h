#pragma once

#include "passes/evaluate/TernaryCover.h"

namespace gatec {

/// Straight-line code over numbered slots, each of which holds one Lanes. The first slots are the
/// inputs, and the next the roots.
///
/// When the inputs count up, those past the first kLaneBits spell the block's number, and most of
/// them stay as they were from one block to the next. So the gates are sorted into sections by the
/// lowest such bit that they depend on, highest first, and a block runs only the last few.
struct LaneProgram {
  std::vector<TernaryGate> gates;
  /// Element i is the first gate to run when only bits 0 to i of the block's number have changed.
  /// The last element is 0.
  std::vector<uint32_t> starts;
  uint32_t slotCount = 0;
  /// Slots from here up hold values that only their own section reads.
  uint32_t firstScratch = 0;
};

/// `inputs` are source nodes, lowest first if `counting`.
LaneProgram buildLaneProgram(const LogicGraph &graph, ArrayRef<Signal> inputs,
                             ArrayRef<Signal> roots, bool counting);

} // namespace gatec
