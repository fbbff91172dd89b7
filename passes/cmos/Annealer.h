#pragma once

#include "passes/cmos/ChangeProver.h"
#include "passes/cmos/FormulaSearch.h"
#include "passes/cmos/Reshaper.h"

namespace gatec::cmos {

/// One run of simulated annealing. Temperatures are in units of one input of a stage.
struct Schedule {
  double hottest = 0;
  double coldest = 0;
  /// In the units of StageNetwork::work, which are about a nanosecond.
  uint64_t work = 0;
  uint64_t seed = 0;
  bool sharing = true;
  /// Asked now and then, with the lowest cost so far. The run ends when it says no.
  function_ref<bool(int cost)> keepGoing;
};

/// Edits a network at random, keeping every edit that lowers its cost and ever fewer of those that
/// raise it. The outputs never change on a row that matters.
class Annealer {
public:
  /// The sample learns from the run.
  Annealer(StageNetwork start, Sample &sample, const Schedule &schedule);

  /// Returns the cheapest network that it met.
  StageNetwork run();

private:
  /// What became of an attempt to resynthesise the focus.
  enum class Outcome : uint8_t { Unchanged, Changed, FocusLost };

  int drawLimit();
  void commit();
  void reshape(uint32_t gate);

  // In Resynthesis.cpp.
  void resynthesise(uint32_t gate);
  void collectDivisors(uint32_t gate);
  unsigned leavesFreedBy(const Formula &part) const;
  Formula drawReplacement(const Formula &part, int slack);
  Outcome replacePart(uint32_t gate);
  bool isHarmless(Signal signal, const Formula &formula, Selection part, const Formula &with);

  StageNetwork network;
  Sample &sample;
  Schedule schedule;
  Random random;
  Simulation simulation;
  Reshaper reshaper;
  FormulaSearch search;
  ChangeProver prover;
  /// The chance that an edit may cost one more than whatever it has been allowed so far.
  double leniency = 0;
  /// Counterexamples that the sample has learnt and the simulation has not.
  unsigned unsimulatedRows = 0;
  std::vector<uint8_t> isDivisor;
};

} // namespace gatec::cmos
