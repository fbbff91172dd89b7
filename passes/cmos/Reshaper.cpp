#include "passes/cmos/Reshaper.h"

#include <bit>

namespace gatec::cmos {
namespace {

/// How far one edit spreads to the stages before it.
constexpr unsigned kMaxSpread = 4;
constexpr unsigned kMaxSplits = 4;
constexpr size_t kMaxReadersRewritten = 4;

// No shortcut is taken every time, so that every form stays within reach.
constexpr double kSiblingsChance = 0.4, kGatherChance = 0.6, kSpreadChance = 0.3;
constexpr double kInvertChance = 0.4, kEveryReaderChance = 0.75, kDuplicateChance = 0.5;

/// The two leaves of `pair`, if they are siblings under the same connective in `formula`.
std::optional<Selection> findPair(const Formula &formula, const Formula &pair) {
  for (unsigned at = 1; at < formula.size(); ++at) {
    if (formula.leaf(at) != pair.leaf(1))
      continue;
    Selection found{formula.parentOf(at), 1U << at};
    formula.forEachChild(found.parent, [&](unsigned child) {
      found.children |= uint32_t{formula.leaf(child) == pair.leaf(2)} << child;
    });
    if (formula.connective(found.parent) == pair.connective() && found.children != 1U << at)
      return found;
  }
  return std::nullopt;
}

/// Several leaves of a formula, but not all.
std::optional<Selection> randomGroup(const Formula &formula, Random &random) {
  for (unsigned tries = 0; tries < 6 && formula.size() > 3; ++tries) {
    const Selection part = randomSelection(formula, random);
    const bool oneLeaf =
        std::has_single_bit(part.children) && formula.isLeaf(std::countr_zero(part.children));
    if (!oneLeaf && part.children != formula.allChildren().children)
      return part;
  }
  return std::nullopt;
}

} // namespace

Signal randomLeaf(const Formula &formula, Random &random) {
  unsigned at = random.below(formula.size());
  while (!formula.isLeaf(at))
    ++at;
  return formula.leaf(at);
}

unsigned randomChild(const Formula &formula, unsigned at, Random &random) {
  unsigned child = at + 1;
  for (unsigned skip = random.below(std::popcount(formula.allChildren(at).children)); skip > 0;
       --skip)
    child = formula.end(child);
  return child;
}

Selection randomSelection(const Formula &formula, Random &random) {
  const unsigned at = random.below(formula.size());
  if (at == 0)
    return formula.allChildren();
  Selection selection{formula.parentOf(at), 1U << at};
  if (random.chance(kSiblingsChance)) {
    const uint32_t siblings = formula.allChildren(selection.parent).children;
    selection.children |= siblings & random.next();
  }
  return selection;
}

// The cheap forms are (a + b)(a' + b') and its complement, over an a and a b that exist.
Formula cheapParity(const StageNetwork &network, Signal a, Signal b, Random &random) {
  auto useInverse = [&](Signal signal) {
    return !network.exists(signal) || (network.exists(~signal) && random.chance(0.5));
  };
  const bool invertA = useInverse(a), invertB = useInverse(b);
  const Formula parity =
      Formula::exclusiveOr(a.invertedIf(invertA), Formula(b.invertedIf(invertB)));
  return invertA == invertB ? parity : parity.complement();
}

bool Reshaper::needsInverter(Signal leaf, uint32_t gate) const {
  if (!network.isInverter(leaf))
    return !network.exists(leaf);
  const ArrayRef<Signal> readers = network.readers(leaf);
  return !network.isOutput(leaf) &&
         llvm::all_of(readers, [&](Signal reader) { return reader.node() == gate; });
}

int Reshaper::inverterExcess(const Formula &formula, uint32_t gate, unsigned at) const {
  int excess = 0;
  for (unsigned token = at, last = formula.end(at); token < last; ++token)
    if (formula.isLeaf(token))
      excess +=
          needsInverter(formula.leaf(token), gate) - needsInverter(~formula.leaf(token), gate);
  return excess;
}

std::optional<Signal> Reshaper::addStage(const Formula &formula, bool complemented,
                                         unsigned depth) {
  const Signal signal = network.addNode();
  if (depth > kMaxSpread + kMaxSplits ||
      !build(signal, complemented ? formula.complement() : formula, depth + 1) ||
      !network.isLive(signal.node()))
    return std::nullopt;
  return signal.invertedIf(complemented);
}

// Inverting several siblings costs more than one stage that computes them from their inverses.
bool Reshaper::gatherInverters(Formula &formula, uint32_t gate, unsigned depth) {
  for (unsigned at = 0; at < formula.size(); ++at) {
    if (formula.isLeaf(at))
      continue;
    Selection part{at};
    int excess = 0;
    formula.forEachChild(at, [&](unsigned child) {
      const int own = inverterExcess(formula, gate, child);
      part.children |= uint32_t{own > 0} << child;
      excess += std::max(own, 0);
    });
    if (excess < 2 || (at == 0 && part.children == formula.allChildren().children) ||
        !random.chance(kGatherChance))
      continue;
    const std::optional<Signal> stage = addStage(formula.selected(part), true, depth);
    if (!stage)
      return false;
    formula = formula.replaced(part, Formula(*stage));
  }
  return true;
}

// An input that is now read only through its inverter may do better the other way round.
bool Reshaper::invertLoneInputs(uint32_t gate, unsigned depth) {
  const Formula formula = network.pullDown(network.driven(gate));
  bool valid = true;
  formula.forEachLeaf([&](Signal leaf) {
    if (valid && network.isGate(leaf.node()) && network.isInverter(leaf) &&
        network.readers(~leaf).size() == 1 && !network.isOutput(~leaf) &&
        random.chance(kSpreadChance))
      valid = build(~leaf, network.valueOf(~leaf), depth + 1);
  });
  return valid;
}

bool Reshaper::build(Signal signal, Formula formula, unsigned depth) {
  const uint32_t gate = signal.node();
  network.work += 40 + 10 * formula.size();
  if (!formula.isValid() || (depth < kMaxSpread && !gatherInverters(formula, gate, depth)))
    return false;
  for (unsigned splits = 0; !formula.fits(network.technology()); ++splits) {
    if (formula.complement().fits(network.technology()) && random.chance(0.5))
      return network.define(signal, formula.complement());
    const std::optional<Selection> group = randomGroup(formula, random);
    if (!group && formula.size() == 3)
      return network.define(signal, formula.complement());
    if (!group || splits == kMaxSplits)
      return false;
    const Formula part = formula.selected(*group);
    const std::optional<Signal> stage = addStage(part, inverterExcess(part, gate) >= 0, depth);
    if (!stage)
      return false;
    formula = formula.replaced(*group, Formula(*stage));
  }
  return network.define(~signal, formula) &&
         (depth >= kMaxSpread || formula.isLeaf() || invertLoneInputs(gate, depth));
}

Formula Reshaper::addParity(Signal pivot, const Formula &other) {
  const std::optional<Signal> second =
      other.isLeaf() ? other.leaf() : addStage(other, random.chance(0.5), 0);
  return second ? cheapParity(network, pivot, *second, random) : Formula();
}

bool Reshaper::invert(uint32_t gate) {
  const Signal net = network.driven(gate);
  return build(net, network.valueOf(net));
}

bool Reshaper::absorbInput(uint32_t gate) {
  const Signal input = randomLeaf(network.pullDown(network.driven(gate)), random);
  if (!network.isGate(input.node()))
    return false;

  SmallVector<uint32_t, kMaxReadersRewritten> gates{gate};
  if (network.readers(input).size() + network.readers(~input).size() <= kMaxReadersRewritten &&
      random.chance(kEveryReaderChance)) {
    for (const Signal net : {input, ~input})
      for (const Signal reader : network.readers(net))
        if (reader.node() != input.node() && !llvm::is_contained(gates, reader.node()))
          gates.push_back(reader.node());
  } else if (!random.chance(kDuplicateChance)) {
    return false;
  }
  const Formula value = network.valueOf(input);
  return llvm::all_of(gates, [&](uint32_t reader) {
    const Signal net = network.driven(reader);
    const Formula merged = network.pullDown(net).substituted(input, value);
    // A gate that folds away would take with it nodes that the other readers still need.
    if (merged.isLeaf() && gates.size() > 1)
      return false;
    const bool invert = inverterExcess(merged, reader) > 0 && random.chance(kInvertChance);
    return invert ? build(net, merged.complement()) : build(~net, merged);
  });
}

bool Reshaper::reusePair(const Formula &pair, Signal value) {
  const SmallVector<Signal, 16> readers(network.readers(pair.leaf(1)).begin(),
                                        network.readers(pair.leaf(1)).end());
  network.work += 15 * readers.size();
  return llvm::all_of(readers, [&](Signal reader) {
    const Formula &formula = network.pullDown(reader);
    const std::optional<Selection> found = findPair(formula, pair);
    if (!found || reader.node() == value.node() || formula.size() == pair.size())
      return true;
    const Formula rest = formula.replaced(*found, Formula(value));
    return rest.isLeaf() || network.define(reader, rest);
  });
}

bool Reshaper::splitOff(uint32_t gate) {
  const Signal net = network.driven(gate);
  const Formula formula = network.pullDown(net);
  const std::optional<Selection> group = randomGroup(formula, random);
  if (!group)
    return false;
  const Formula part = formula.selected(*group);
  const int excess = inverterExcess(part, gate) + int(random.below(4)) - 1;
  const std::optional<Signal> stage = addStage(part, excess > 0, 0);
  if (!stage)
    return false;
  const Formula rest = formula.replaced(*group, Formula(*stage));
  const bool invert = inverterExcess(rest, gate) >= 0 && random.chance(kInvertChance);
  if (!(invert ? build(net, rest.complement()) : build(~net, rest)))
    return false;
  return part.size() != 3 || rest.isLeaf() || !random.chance(kEveryReaderChance) ||
         (reusePair(part, *stage) && reusePair(part.complement(), ~*stage));
}

} // namespace gatec::cmos
