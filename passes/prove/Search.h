#pragma once

#include "passes/prove/Sat.h"

namespace gatec {

struct SearchOptions {
  /// The work allowed, in SAT conflicts or their worth of other work; 30,000 take about a second.
  /// Unlike a time limit, it gives the same answer on every machine.
  uint64_t effort = 1'000'000;
  /// Give the least input, read as a number whose lowest bit is the first source. If the effort
  /// runs out on the way, the least one found so far is given.
  bool smallest = false;
};

struct SearchResult {
  Answer answer = Answer::Undecided;
  /// For Yes: a value for each of the graph's sources().
  std::vector<bool> sources;
  uint64_t effortSpent = 0;
};

/// Whether some values of the sources make `condition` 1. Tries random inputs, then every input
/// if they are few, and otherwise merges equal nodes before it asks the SAT solver.
SearchResult findInput(const LogicGraph &graph, Signal condition,
                       const SearchOptions &options = {});

/// The OR of any number of signals.
Signal addAny(LogicGraph &graph, ArrayRef<Signal> signals);

} // namespace gatec
