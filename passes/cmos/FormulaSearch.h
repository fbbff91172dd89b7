#pragma once

#include "passes/cmos/Simulation.h"

namespace gatec::cmos {

/// Draws small formulas, over the nodes that a network already has, that are 1 on some rows of a
/// simulation and 0 on others.
class FormulaSearch {
public:
  static constexpr unsigned kMaxLeaves = 7;

  FormulaSearch(StageNetwork &network, const Simulation &simulation, Random &random);

  /// The nodes that formulas may read.
  ArrayRef<Divisor> divisors;
  /// Favours the signals whose inverses exist, for a formula that will be built as its complement.
  bool favourInverses = false;

  /// The caller fills these before it draws.
  Lanes *ones() { return table(0); }
  Lanes *zeros() { return table(1); }

  /// A formula of at most `leaves` leaves, none of them the node `taboo`. It is invalid if this
  /// draw finds none.
  Formula draw(unsigned leaves, uint32_t taboo);
  /// A formula that splits the rows by `pivot`, as a multiplexer does.
  Formula drawSplit(Signal pivot, unsigned leaves);
  /// A small formula that meets the demands once it is XORed with `pivot`, and perhaps is itself
  /// an XOR with `second`. This changes the demands.
  Formula drawParity(Signal pivot, Signal second);
  /// Right after `draw`: `formula`, which meets the demands, with a leaf that it does not need.
  Formula pad(const Formula &formula);

private:
  struct Demands {
    const Lanes *ones;
    const Lanes *zeros;
  };
  /// A signal that can be ORed or ANDed onto the rest of the formula.
  struct Step {
    Signal signal;
    Connective connective;
  };
  /// The working storage of one depth of the search.
  struct Level {
    std::vector<Divisor> survivors;
    std::vector<Step> steps;
    Bits matches;
  };

  Lanes *table(unsigned index) { return &tables[index * simulation.blocks]; }
  double appealOf(Signal signal) const;
  Signal pickFavoured(ArrayRef<Signal> signals);
  void classify(Level &level, Demands demands);
  unsigned rowsMet(Step step, Demands demands);
  Demands remainder(Step step, Demands demands, unsigned depth);
  std::optional<Step> pickStep(std::vector<Step> &steps, Demands demands);
  Formula search(Demands demands, unsigned leaves, unsigned depth);
  void invertDemandsWhere(Signal signal);
  Formula findPair(Demands demands, unsigned depth);

  StageNetwork &network;
  const Simulation &simulation;
  Random &random;
  uint32_t taboo = 0;
  std::vector<Lanes> tables;
  std::array<Level, kMaxLeaves + 1> levels;
};

} // namespace gatec::cmos
