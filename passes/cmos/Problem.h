#pragma once

#include "passes/cmos/Contestant.h"

namespace gatec::cmos {

/// A graph to map, with what a search needs to start on it and to prove its result.
class Problem {
public:
  /// If there are `rows`, no others matter.
  Problem(const LogicGraph &graph, const MapOptions &options, ArrayRef<uint64_t> rows = {});

  /// Annealing seldom finds a wholly different structure, so it starts from several.
  std::vector<Contestant> starts(bool mayRewire) const;
  Contestant startFrom(StageNetwork network) const;

  /// The winner's transistors or, if they cannot be proved, the fewest on the way there that can.
  MappedLogic prove(const Contestant &winner) const;
  bool canProve(const Contestant &winner) const;
  /// What a network with the graph's sources and sinks computes.
  LogicGraph logicOf(const StageNetwork &network) const;

private:
  const LogicGraph *careGraph() const { return care ? &*care : nullptr; }
  std::shared_ptr<const Sample> sampleForRewiring() const;

  const LogicGraph &graph;
  const MapOptions &options;
  /// With every source of `graph`, and one output or one for each sink.
  std::optional<LogicGraph> care;
  Sample sample;
};

} // namespace gatec::cmos
