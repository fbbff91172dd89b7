// The edits that change a gate's function, on rows where no output can tell. Finding those rows is
// the costly step, so several edits are tried on one gate in a row.

#include "passes/cmos/Annealer.h"

namespace gatec::cmos {
namespace {

/// How many gates after the focus are followed to find its don't-cares. SAT can afford fewer.
constexpr size_t kConeForTables = 128, kConeForSat = 10;
/// Simulating everything again waits for one new counterexample for this many gates.
constexpr size_t kGatesPerNewRow = 64;

// How often each kind of replacement is drawn.
constexpr double kInvertedChance = 0.15, kSplitChance = 0.1, kParityChance = 0.2, kPadChance = 0.3;
constexpr double kTabooChance = 0.7, kStepBackChance = 0.45, kAimChance = 0.4;
constexpr unsigned kMostLeavesFreed = 5;
/// The leaves of a multiplexer or an XOR.
constexpr unsigned kLeavesOfSplit = 4;

} // namespace

// A replacement may be larger than the part if it frees stages that only the part reads.
unsigned Annealer::leavesAffordable(const Formula &part) const {
  unsigned freed = 0;
  part.forEachLeaf([&](Signal leaf) {
    if (network.readers(leaf).size() == 1 && !network.isOutput(leaf))
      freed += network.pullDown(leaf).size() / 2 + 1;
  });
  return part.leafCount() + std::min(freed, kMostLeavesFreed);
}

// Most gains come from getting rid of a stage, so many changes aim at an input with few readers.
void Annealer::drawPart(Change &change) {
  const Formula &formula = change.formula;
  auto isLittleUsed = [&](Signal leaf) {
    return network.isGate(leaf.node()) && !network.isOutput(leaf) &&
           network.readers(leaf).size() + network.readers(~leaf).size() <= 2;
  };
  SmallVector<unsigned, 16> aims;
  if (random.chance(kAimChance))
    for (unsigned at = 1; at < formula.size(); ++at)
      if (formula.isLeaf(at) && isLittleUsed(formula.leaf(at)))
        aims.push_back(at);
  if (aims.empty()) {
    change.part = randomSelection(formula, random);
    return;
  }
  const unsigned at = random.pick(aims), parent = formula.parentOf(at);
  change.taboo = formula.leaf(at).node();
  change.part = random.chance(0.5) ? Selection{parent, 1U << at}
                                   : formula.allChildren(random.chance(0.5) ? parent : 0);
}

// A leaf of the part, or of a stage not far behind it.
Signal Annealer::drawPivot(const Formula &part) {
  Signal pivot = randomLeaf(part, random);
  while (network.isGate(pivot.node()) && random.chance(kStepBackChance))
    pivot = randomLeaf(network.pullDown(network.driven(pivot.node())), random);
  return pivot.invertedIf(random.chance(0.5));
}

void Annealer::drawReplacement(Change &change) {
  const auto [anyOnes, anyZeros] =
      simulation.demandsOn(change.formula, change.part, search.ones(), search.zeros());
  if (!anyOnes || !anyZeros) {
    change.replacement = Formula(Signal::constant(anyOnes));
    return;
  }
  const Formula part = change.formula.selected(change.part);
  const unsigned spare =
      (change.limit - network.cost()) / std::max(1U, network.technology().inputCost);
  const unsigned leaves = leavesAffordable(part) + spare;
  search.favourInverses = !part.isLeaf() && random.chance(kInvertedChance);
  change.invertsGate =
      search.favourInverses && change.part.children == change.formula.allChildren().children;

  if (leaves >= kLeavesOfSplit && random.chance(kSplitChance)) {
    change.replacement = search.drawSplit(drawPivot(part), leaves);
  } else if (leaves >= kLeavesOfSplit && part.leafCount() > 2 && random.chance(kParityChance)) {
    change.parity = drawPivot(part);
    change.replacement = search.drawParity(*change.parity, drawPivot(part));
  } else {
    // Ruling out one of the present leaves keeps the search from finding what is there already.
    if (change.taboo == 0 && (part.leafCount() <= 2 || random.chance(kTabooChance)))
      change.taboo = randomLeaf(part, random).node();
    change.replacement = search.draw(leaves, change.taboo);
    const bool isNew = change.replacement.isValid() && change.replacement.hash() != part.hash();
    if (!isNew)
      change.replacement = spare > 0 && random.chance(kPadChance) ? search.pad(part) : Formula();
  }
}

bool Annealer::tryChange(const Change &change, const Formula &result) {
  Formula built = result;
  if (change.parity && !result.isLeaf())
    built = change.formula.replaced(change.part,
                                    reshaper.addParity(*change.parity, change.replacement));
  const bool valid = change.invertsGate ? reshaper.build(~change.signal, built.complement())
                                        : reshaper.build(change.signal, built);
  if (valid && network.settle(change.limit, random))
    return true;
  network.rollBack();
  return false;
}

bool Annealer::isHarmlessOnEveryRow(Signal signal, const Formula &result) {
  network.work += 30 + 3 * wholeSimulation->blocks;
  if (!wholeIsFocused) {
    if (wholeSimulation->agrees(signal, result))
      return true;
    wholeSimulation->focusOn(signal.node(), simulation.cone().size());
    wholeIsFocused = true;
  }
  const std::optional<size_t> harm = wholeSimulation->findHarm(signal, result);
  if (harm) {
    sample.learnRow(*harm);
    ++unsimulatedRows;
  }
  return !harm;
}

bool Annealer::isHarmless(const Change &change, const Formula &result) {
  if (wholeSimulation)
    return isHarmlessOnEveryRow(change.signal, result);
  const GateSolver::Answer harm = prover.findHarm(change.formula, change.part, change.newPart(),
                                                  !simulation.agrees(change.signal, result));
  if (harm == GateSolver::Answer::Possible) {
    sample.learn(prover.counterexample());
    ++unsimulatedRows;
  }
  return harm == GateSolver::Answer::Impossible;
}

bool Annealer::replacePart(uint32_t gate) {
  Change change{~network.driven(gate), network.pullDown(network.driven(gate))};
  drawPart(change);
  change.limit = drawLimit();
  drawReplacement(change);
  if (!change.replacement.isValid())
    return true;
  const Formula result = change.formula.replaced(change.part, change.newPart());
  const Random replay = random;
  if (!result.isValid() || result.hash() == change.formula.hash() || !tryChange(change, result))
    return true;

  // A proof costs far more than an edit, so it waits until the edit is known to be worth having.
  if (!sample.isComplete()) {
    network.rollBack();
    if (!isHarmless(change, result))
      return false;
    random = replay;
    if (!tryChange(change, result))
      return true;
  }
  simulation.change(change.signal, result);
  if (wholeIsFocused)
    wholeSimulation->change(change.signal, result);
  commit();
  return network.isLive(gate);
}

void Annealer::resynthesise(uint32_t gate) {
  if (unsimulatedRows > network.gates().size() / kGatesPerNewRow) {
    sample.refreshMasks();
    simulation.simulateAll();
    unsimulatedRows = 0;
  }
  const bool needsSat = !sample.isComplete() && !wholeSimulation;
  simulation.focusOn(gate, needsSat ? kConeForSat : kConeForTables);
  wholeIsFocused = false;
  search.divisors = divisorFinder.find();
  unsigned attempts = network.pullDown(network.driven(gate)).leafCount();
  while (replacePart(gate) && --attempts > 0) {
  }
}

} // namespace gatec::cmos
