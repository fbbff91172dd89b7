#pragma once

#include "backends/sim/Simulator.h"
#include "driver/DesignPair.h"

namespace gatec {

/// Simulates both designs of a pair, with their gate delays, and watches for a difference.
class Replay {
public:
  explicit Replay(const DesignPair &pair);

  /// Returns to before power-up.
  void reset();
  /// Sets the shared inputs, the clock last, and returns whether the outputs then differ.
  bool apply(const std::vector<bool> &shared);
  /// All that was applied since the reset.
  Counterexample counterexample() const;

private:
  bool outputsDiffer();
  void addColumns(Counterexample &example, std::vector<std::pair<unsigned, unsigned>> &from) const;

  const DesignPair &pair;
  Simulator simulators[2];
  /// By side and port.
  std::vector<Word> shown[2];
  /// The same test that the prover makes, over the shared inputs and both designs' rails.
  LogicGraph judge;
  Bits differences;
  std::vector<bool> differing;
  std::vector<std::vector<bool>> history;
};

} // namespace gatec
