#pragma once

#include "passes/cmos/ChangeProver.h"
#include "passes/cmos/FormulaSearch.h"
#include "passes/cmos/Reshaper.h"

namespace gatec::cmos {

/// One run of simulated annealing. Temperatures are in units of one input of a stage.
struct Schedule {
  double hottest = 0;
  double coldest = 0;
  uint64_t seed = 0;
};

/// Edits a network at random, keeping every edit that lowers its cost and ever fewer of those that
/// raise it. The outputs never change on a row that matters.
class Annealer {
public:
  /// The sample learns from the run.
  Annealer(StageNetwork start, Sample &sample, const Schedule &schedule);

  /// Returns the cheapest network that it met. `progress` is told now and then of the present
  /// network and the lowest cost so far, and answers how much of the run is over, from 0 to 1.
  StageNetwork run(function_ref<double(const StageNetwork &, int bestCost)> progress);

private:
  /// What became of an attempt to resynthesise the focus.
  enum class Outcome : uint8_t { Unchanged, Changed, FocusLost };
  struct Replacement {
    Formula formula;
    /// If set, the replacement is this XOR `formula`.
    std::optional<Signal> parity;

    Formula flat() const { return parity ? Formula::exclusiveOr(*parity, formula) : formula; }
  };

  int drawLimit();
  void commit();
  void shareAll();
  void reshape(uint32_t gate);

  // In Resynthesis.cpp.
  void resynthesise(uint32_t gate);
  void collectDivisors(uint32_t gate);
  unsigned leavesFreedBy(const Formula &part) const;
  Signal drawPivot(const Formula &part);
  Replacement drawReplacement(const Formula &part, int slack);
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
