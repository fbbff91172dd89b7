#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// The only values that up to 64 of a graph's sources take together, such as the states of a
/// machine.
struct ListedRows {
  /// Positions in the graph's sources().
  std::vector<uint32_t> sources;
  /// A bit for each of those, the first lowest.
  std::vector<uint64_t> rows;
};

/// Adds a decision diagram that is 1 where `word` is one of `rows`.
Signal addIsListed(LogicGraph &graph, ArrayRef<Signal> word, std::vector<uint64_t> rows);

} // namespace gatec
