#pragma once

#include "ir/LogicGraph.h"
#include "passes/discrete/Build.h"

namespace gatec::discrete {

/// A design's logic, in pieces that are built apart from one another. A net that leaves its piece
/// runs through a Feedback element, and the `part` of each element and memory numbers its piece.
struct PiecedLogic {
  LogicGraph graph;
  std::vector<unsigned> groupOfPiece;
  std::vector<Group> groups;
};

/// Outputs keep their `floating` rail only where they can really float.
PiecedLogic cutIntoPieces(Design design, const BuildOptions &options);

} // namespace gatec::discrete
