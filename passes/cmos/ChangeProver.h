#pragma once

#include "passes/cmos/GateSolver.h"
#include "passes/cmos/Simulation.h"

namespace gatec::cmos {

/// Decides whether a change that passed on an incomplete sample is safe on every row.
class ChangeProver {
public:
  ChangeProver(StageNetwork &network, const Simulation &simulation, const LogicGraph *care);

  /// Looks for a row on which putting `replacement` for `part` of `formula`, which is that of the
  /// simulation's focus, changes an exit of its cone or, without `throughCone`, the focus itself.
  GateSolver::Answer findHarm(const Formula &formula, Selection part, const Formula &replacement,
                              bool throughCone);
  /// Looks for a row on which `goal` is 1. The nodes after the network's are the ANDs of `extra`.
  GateSolver::Answer findRow(ArrayRef<std::array<Signal, 2>> extra, Signal goal);
  /// After Possible: the values of the sources that make such a row.
  Bits counterexample() const;

private:
  /// Where a variable's node is: in the network, in its cone with the focus inverted, or in the
  /// care graph.
  enum Copy : uint8_t { Actual, Flipped, Care };

  void reset(size_t nodes);
  GateSolver::Answer solve(ArrayRef<Signal> facts);
  Signal variableOf(Signal signal, Copy copy);
  void define(Signal output, const Formula &formula, unsigned at, Copy copy);
  Signal encode(const Formula &formula, unsigned at, Copy copy);
  void expand(Signal variable, uint32_t node, Copy copy);
  Signal anyExitDiffers();

  StageNetwork &network;
  const Simulation &simulation;
  const LogicGraph *care;
  Signal careSink;
  /// By node of the care graph: the network's signal for a source.
  Bits careSources;
  ArrayRef<std::array<Signal, 2>> extraNodes;
  GateSolver solver;
  /// By copy and node: its variable, or the constant if it has none yet.
  std::array<Bits, 3> variables;
  std::vector<std::pair<Copy, uint32_t>> used;
};

} // namespace gatec::cmos
