#pragma once

#include "ir/LogicGraph.h"
#include "passes/evaluate/Lanes.h"

namespace gatec {

/// Evaluates every node of a graph on 64 patterns at once. It needs no set-up, so it suits short
/// jobs; Evaluator is for long ones. Its random patterns are the same on every run.
class PatternSimulator {
public:
  explicit PatternSimulator(const LogicGraph &graph)
      : graph(graph), sources(graph.sources()), values(graph.size()) {}

  /// Takes a word for each of the graph's sources().
  void run(ArrayRef<uint64_t> sourceWords);
  /// Some rounds are mostly zeros or mostly ones, which reaches long carries and wide ANDs.
  void runRandom();
  /// Pattern 0 is `sourceValues`, and each other one differs from it in one source.
  void runNear(const std::vector<bool> &sourceValues);
  uint64_t randomWord();

  uint64_t word(Signal signal) const {
    return values[signal.node()] ^ everyLane(signal.inverted());
  }
  /// By node.
  ArrayRef<uint64_t> words() const { return values; }
  std::vector<bool> sourcesIn(unsigned pattern) const;

private:
  void propagate();

  const LogicGraph &graph;
  Bits sources;
  std::vector<uint64_t> values;
  uint64_t seed = 0;
  unsigned round = 0;
};

/// The values of `signals`, given a value for each of the graph's sources().
std::vector<bool> evaluateOnce(const LogicGraph &graph, const std::vector<bool> &sources,
                               ArrayRef<Signal> signals);

/// For each node, whether any of `roots` depends on it.
std::vector<bool> nodesBehind(const LogicGraph &graph, ArrayRef<Signal> roots);

} // namespace gatec
