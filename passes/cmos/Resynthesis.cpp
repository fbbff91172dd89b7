// The edits that change a gate's function, on rows where no output can tell. Finding those rows is
// the costly step, so several edits are tried on one gate in a row.

#include "passes/cmos/Annealer.h"

#include "passes/cmos/Tune.h"
#include <cmath>

namespace gatec::cmos {
extern uint64_t stats[32];

void Annealer::collectDivisors(uint32_t gate) {
  std::vector<Divisor> &divisors = search.divisors;
  divisors.clear();
  if (network.gates().size() + network.sourceCount() <= TUNE(ALLDIV, 150) &&
      random.chance(TUNE(ALLP, 1))) {
    for (uint32_t index = 0; index < network.sourceCount(); ++index)
      divisors.push_back({StageNetwork::source(index).node()});
    for (const uint32_t node : network.gates())
      if (!simulation.mayDependOnFocus(node))
        divisors.push_back({node});
    network.work += 4 * network.gates().size();
    return;
  }

  // Too many to try them all: take the inputs of the gate and its cone, then what reads those.
  isDivisor.resize(network.nodeLimit());
  auto add = [&](Signal signal) {
    network.work += 8;
    if (!isDivisor[signal.node()] && !simulation.mayDependOnFocus(signal.node())) {
      isDivisor[signal.node()] = true;
      divisors.push_back({signal.node()});
    }
  };
  auto addInputs = [&](uint32_t node) { network.pullDown(network.driven(node)).forEachLeaf(add); };
  const size_t wanted = random.chance(TUNE(BIGP, 0.07)) ? 150 : TUNE(DIVS, 40);
  addInputs(gate);
  for (size_t next = 0; next < divisors.size() && divisors.size() < wanted * TUNE(TFI, 0.5); ++next)
    addInputs(divisors[next].node);
  for (const uint32_t node : simulation.cone().take_front(TUNE(SIDE, 4)))
    addInputs(node);
  for (size_t next = 0; next < divisors.size() && divisors.size() < wanted; ++next)
    for (const bool inverted : {false, true}) {
      ArrayRef<Signal> readers = network.readers(Signal::ofNode(divisors[next].node, inverted));
      const size_t most = std::max(2.0, wanted * TUNE(MOST, 0.16));
      if (readers.size() > most)
        readers = readers.slice(random.below(readers.size() - most + 1), most);
      llvm::for_each(readers, add);
    }
  for (const Divisor divisor : divisors)
    isDivisor[divisor.node] = false;
}

unsigned Annealer::leavesFreedBy(const Formula &part) const {
  unsigned leaves = 0;
  part.forEachLeaf([&](Signal leaf) {
    ++leaves;
    if (network.readers(leaf).size() == 1 && !network.isOutput(leaf))
      leaves += network.pullDown(leaf).size() / 2 + 1;
  });
  return leaves;
}

// A leaf of the part, or of a stage not far behind it.
Signal Annealer::drawPivot(const Formula &part) {
  Signal pivot = randomLeaf(part, random);
  while (network.isGate(pivot.node()) && random.chance(TUNE(WALK, 0.45)))
    pivot = randomLeaf(network.pullDown(network.driven(pivot.node())), random);
  return pivot.invertedIf(random.chance(0.5));
}

Annealer::Replacement Annealer::drawReplacement(const Formula &part, int slack) {
  const unsigned spare = slack / std::max(1U, network.technology().inputCost);
  const unsigned leaves =
      std::min(leavesFreedBy(part), part.leafCount() + unsigned(TUNE(GROW, 2))) + spare;
  search.favourInverses = !part.isLeaf() && random.chance(TUNE(FAVINV, 0.15));
  if (leaves >= 4 && random.chance(TUNE(SPLIT, 0.1)))
    return {search.drawSplit(drawPivot(part), leaves)};
  if (leaves >= 4 && part.size() > 3 && random.chance(TUNE(XOR, 0.2))) {
    const Signal pivot = drawPivot(part);
    return {search.drawParity(pivot, drawPivot(part)), pivot};
  }
  // Ruling out one of the present leaves keeps the search from finding what is there already.
  const bool forbid = part.size() <= 3 || random.chance(TUNE(FORBID, 0.7));
  const Formula found = search.draw(leaves, forbid ? randomLeaf(part, random).node() : 0);
  if (found.isValid() && found.hash() != part.hash())
    return {found};
  return {spare > 0 && random.chance(TUNE(PAD, 0.3)) ? search.pad(part) : Formula()};
}

bool Annealer::isHarmless(Signal signal, const Formula &formula, Selection part,
                          const Formula &with) {
  const bool differs = !simulation.agrees(signal, formula.replaced(part, with));
  uint64_t w = network.work;
  const GateSolver::Answer harm = prover.findHarm(formula, part, with, differs);
  ++stats[12 + int(harm) + 3 * differs];
  stats[18 + int(harm) + 3 * differs] += (network.work - w);
  if (harm == GateSolver::Answer::Possible) {
    sample.learn(prover.counterexample());
    ++unsimulatedRows;
  }
  return harm == GateSolver::Answer::Impossible;
}

Annealer::Outcome Annealer::replacePart(uint32_t gate) {
  const Signal signal = ~network.driven(gate);
  const Formula formula = network.pullDown(~signal);
  const Selection selection = randomSelection(formula, random);
  int limit = drawLimit();
  const auto [anyOnes, anyZeros] =
      simulation.demandsOn(formula, selection, search.ones(), search.zeros());
  ++stats[8];
  const Replacement replacement =
      anyOnes && anyZeros ? drawReplacement(formula.selected(selection), limit - network.cost())
                          : Replacement{Formula(Signal::constant(anyOnes))};
  const Formula with = replacement.flat();
  if (!with.isValid())
    return Outcome::Unchanged;
  const Formula result = formula.replaced(selection, with);
  if (!result.isValid() || result.hash() == formula.hash())
    return Outcome::Unchanged;
  ++stats[9];
  {
    const Formula old = formula.selected(selection);
    double soft = 0;
    auto weigh = [&](const Formula &f, const Formula &other, double sign) {
      f.forEachLeaf([&](Signal leaf) {
        bool both = false;
        other.forEachLeaf([&](Signal o) { both |= o.node() == leaf.node(); });
        if (both || !network.isGate(leaf.node()))
          return;
        const Signal net = network.driven(leaf.node());
        const double n = network.readers(net).size() + network.readers(~net).size() -
                         network.exists(~net) +
                         3 * (network.isOutput(net) || network.isOutput(~net)) + (sign > 0);
        soft += sign * ((n > 1 ? TUNE(SOFTF, 0) / (n - 1) : 0) +
                        TUNE(SOFTL, 0) * network.level(net) /
                            (network.level(network.driven(gate)) + 16.0));
      });
    };
    weigh(with, old, 1);
    weigh(old, with, -1);
    limit -= int(std::floor(soft * std::min(1.0, leniency * 3) + random.below(256) / 256.0));
  }

  const bool invert = selection.children == formula.allChildren().children && search.favourInverses;
  const Random replay = random;
  auto apply = [&] {
    random = replay;
    Formula built = result;
    if (replacement.parity && !result.isLeaf())
      built =
          formula.replaced(selection, reshaper.addParity(*replacement.parity, replacement.formula));
    const bool valid =
        invert ? reshaper.build(~signal, built.complement()) : reshaper.build(signal, built);
    if (valid && network.settle(limit, random))
      return true;
    network.rollBack();
    return false;
  };
  if (!apply())
    return Outcome::Unchanged;
  // A proof costs far more than an edit, so it waits until the edit is known to be worth having.
  if (!sample.isComplete()) {
    network.rollBack();
    if (!isHarmless(signal, formula, selection, with))
      return Outcome::FocusLost;
    if (!apply())
      return Outcome::Unchanged;
  }
  ++stats[10];
  simulation.change(signal, result);
  commit();
  return network.isLive(gate) ? Outcome::Changed : Outcome::FocusLost;
}

void Annealer::resynthesise(uint32_t gate) {
  if (unsimulatedRows > network.gates().size() / TUNE(RESIM, 64)) {
    sample.refreshMasks();
    simulation.simulateAll();
    unsimulatedRows = 0;
  }
  simulation.focusOn(gate, sample.isComplete() ? TUNE(CONE, 64) : TUNE(SATCONE, 10));
  collectDivisors(gate);
  const unsigned attempts = network.pullDown(network.driven(gate)).size() * TUNE(ATTEMPTS, 1.0);
  for (unsigned attempt = 0; attempt < attempts; ++attempt)
    if (replacePart(gate) == Outcome::FocusLost)
      return;
}

} // namespace gatec::cmos
