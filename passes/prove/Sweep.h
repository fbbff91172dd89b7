#pragma once

#include "passes/prove/Sat.h"

namespace gatec {

struct SweepResult {
  /// The same function, with nodes that were proved equal merged.
  LogicGraph graph;
  /// Values of the sources that make the first sink 1, if the sweep met any. It then stops, and
  /// leaves `graph` empty.
  std::optional<std::vector<bool>> witness;
};

/// SAT sweeping: simulation suggests which nodes are equal, and each guess is proved or refuted,
/// from the inputs up, so that every proof is small.
SweepResult sweep(const LogicGraph &graph, uint64_t conflictsPerPair, Budget &budget);

} // namespace gatec
