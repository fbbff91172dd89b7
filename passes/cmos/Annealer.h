#pragma once

#include "passes/cmos/ChangeProver.h"
#include "passes/cmos/DivisorFinder.h"
#include "passes/cmos/FormulaSearch.h"
#include "passes/cmos/Region.h"
#include "passes/cmos/Reshaper.h"

namespace gatec::cmos {

/// One run of simulated annealing. Temperatures are in units of one input of a stage.
struct Schedule {
  double hottest = 0;
  double coldest = 0;
  uint64_t seed = 0;
  /// Stays hot for longer, and cools faster at the end.
  bool lingers = false;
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
  /// Melts and cools one small region after another, and never returns a dearer network. It
  /// ignores the schedule's temperatures. `progress` is told the work done.
  StageNetwork refine(function_ref<double(uint64_t work)> progress);

private:
  /// A proposal to replace part of the formula of a gate's `signal`.
  struct Change {
    Signal signal;
    Formula formula;
    Selection part;
    /// The highest cost at which it is kept.
    int limit = 0;
    Formula replacement;
    /// If set, the new part is this XOR `replacement`.
    std::optional<Signal> parity;
    bool invertsGate = false;
    /// If not 0, a node that the replacement should do without.
    uint32_t taboo = 0;

    Formula newPart() const {
      return parity ? Formula::exclusiveOr(*parity, replacement) : replacement;
    }
  };

  int drawLimit();
  void setTemperature(double temperature);
  /// The nodes of `changed` have new functions.
  void commit(ArrayRef<uint32_t> changed = {});
  void shareAll();
  void edit(uint32_t gate);
  void reshape(uint32_t gate);

  // In Refinement.cpp.
  void annealRegion();

  // In Resynthesis.cpp.
  void resynthesise(uint32_t gate);
  /// Says whether more attempts on the same gate are worthwhile.
  bool replacePart(uint32_t gate);
  void drawPart(Change &change);
  unsigned leavesAffordable(const Formula &part) const;
  Signal drawPivot(const Formula &part);
  void drawReplacement(Change &change);
  /// On success the network's edit is left open.
  bool tryChange(const Change &change, const Formula &result);
  bool isHarmlessOnEveryRow(Signal signal, const Formula &result);
  bool isHarmless(const Change &change, const Formula &result);

  StageNetwork network;
  Sample &sample;
  Schedule schedule;
  Random random;
  Simulation simulation;
  /// On Sample::everyRow. It follows the focus only when it has to.
  std::optional<Simulation> wholeSimulation;
  bool wholeIsFocused = false;
  Reshaper reshaper;
  DivisorFinder divisorFinder;
  FormulaSearch search;
  ChangeProver prover;
  Region region;
  /// The chance that an edit may cost one more than whatever it has been allowed so far.
  double leniency = 0;
  /// Counterexamples that the sample has learnt and the simulation has not.
  unsigned unsimulatedRows = 0;
};

} // namespace gatec::cmos
