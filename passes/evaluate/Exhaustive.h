#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

enum class RowOrder {
  /// The first source is the lowest bit.
  Counting,
  /// The sources that the least logic depends on change most often.
  Fastest,
};

/// Tries every value of the graph's sources(), on all cores, and gives the first that makes
/// `condition` 1.
std::optional<std::vector<bool>> findRow(const LogicGraph &graph, Signal condition, RowOrder order);

/// About how many gates findRow evaluates in the Fastest order, each on a whole block. Infinite if
/// there are too many sources.
double exhaustiveGateRuns(const LogicGraph &graph, Signal condition);

} // namespace gatec
