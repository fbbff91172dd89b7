#pragma once

// The steps of `optimize`. Each keeps the graph's functions, and leaves no dead nodes.

#include "ir/LogicGraph.h"

namespace gatec::aig {

/// For each node, how many AND nodes and sinks read it.
std::vector<uint32_t> countReaders(const LogicGraph &graph);

/// Regroups each wide AND, first into the pairs that exist already and then for the least depth.
LogicGraph balance(const LogicGraph &graph);

struct RewriteOptions {
  /// The most signals that the logic behind a node is cut down to.
  unsigned cutSize = 6;
  /// Also take replacements that save nothing, as they can open the way for the next pass.
  bool sideways = false;
};

/// Replaces each node by the cheapest of these that computes its function of a cut: a nearby node,
/// one to three new nodes over nearby ones (resubstitution), or a factored form (refactoring).
LogicGraph rewrite(const LogicGraph &graph, const RewriteOptions &options);

} // namespace gatec::aig
