// A wide AND or OR is a tree of stages, NANDs and NORs by turns. It is cheapest when each is full,
// but sampled rows can hardly tell its inputs apart, so this edit goes by the structure alone.

#include "passes/cmos/Reshaper.h"

namespace gatec::cmos {

bool Reshaper::continuesTree(const Formula &formula, unsigned at, Connective connective) const {
  if (!formula.isLeaf(at))
    return false;
  const Signal net = formula.leaf(at);
  const Formula &inner = network.pullDown(net);
  return inner.size() > 1 && inner.connective() != connective && network.readers(net).size() == 1 &&
         !network.isOutput(net);
}

Reshaper::TreePlace Reshaper::descendTree(TreePlace place, SmallVector<uint32_t, 8> &passed) {
  constexpr double kDescentChance = 0.7;
  while (random.chance(kDescentChance)) {
    const Formula &formula = network.pullDown(place.net);
    const unsigned child = randomChild(formula, place.at, random);
    if (!continuesTree(formula, child, formula.connective(place.at)))
      break;
    place = {formula.leaf(child), 0};
    passed.push_back(place.net.node());
  }
  return place;
}

bool Reshaper::regroup(uint32_t gate, SmallVector<uint32_t, 8> &changed) {
  const Formula &top = network.pullDown(network.driven(gate));
  const TreePlace root{network.driven(gate), top.parentOf(1 + random.below(top.size() - 1))};
  const TreePlace from = descendTree(root, changed), to = descendTree(root, changed);
  const Formula &giver = network.pullDown(from.net), &taker = network.pullDown(to.net);
  const Connective connective = giver.connective(from.at);
  if (from.net == to.net || taker.connective(to.at) != connective)
    return false;

  const unsigned given = randomChild(giver, from.at, random);
  const unsigned beside = randomChild(taker, to.at, random);
  // A full stage can only trade.
  Formula gained = Formula::join(connective, taker.subtree(beside), giver.subtree(given));
  Formula left(Signal::constant(connective == Connective::And));
  if (!taker.replaced({to.at, 1U << beside}, gained).fits(network.technology()) ||
      random.chance(0.3)) {
    gained = giver.subtree(given);
    left = taker.subtree(beside);
  }
  const Formula newTaker = taker.replaced({to.at, 1U << beside}, gained);
  const Formula newGiver = giver.replaced({from.at, 1U << given}, left);
  if (!newTaker.isValid() || newTaker.isLeaf() || !network.define(to.net, newTaker))
    return false;
  return network.define(from.net, newGiver);
}

} // namespace gatec::cmos
