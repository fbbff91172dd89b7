#pragma once

#include "driver/DesignPair.h"

#include <llvm/ADT/APInt.h>

namespace gatec {

/// Both sides of a combinational pair in one graph, over their shared inputs.
struct Miter {
  explicit Miter(const DesignPair &pair);

  /// Whether the second design, given these inputs and rails, is proved to agree with the first.
  bool agrees(const Bits &secondRails);
  /// The second design's rails, were its inputs these.
  Bits secondRailsFor(const Bits &inputs);
  /// For each pair of outputs, where it matters.
  Bits addMatters();
  /// The value of each signal in every row of the truth table.
  std::vector<llvm::APInt> tabulate(ArrayRef<Signal> signals) const;

  const DesignPair &pair;
  LogicGraph graph;
  Bits shared;
  /// Copies of each side's `compared`.
  Bits rails[2];
  /// For each pair of outputs, where it is wrong.
  Bits differences;
};

} // namespace gatec
