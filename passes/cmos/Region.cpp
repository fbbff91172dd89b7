#include "passes/cmos/Region.h"

#include "passes/cmos/Reshaper.h"

namespace gatec::cmos {

void Region::enter(const StageNetwork &network, uint32_t node, Role role) {
  roles.resize(network.nodeLimit());
  if (!network.isGate(node) || roles[node] >= role)
    return;
  roles[node] = role;
  (role == Core ? core : fringe).push_back(node);
}

void Region::draw(const StageNetwork &network, size_t size, Random &random) {
  core.clear();
  fringe.clear();
  roles.clear();
  enter(network, random.pick(network.gates()), Core);
  for (size_t tries = 0; tries < 8 * size && core.size() < size; ++tries) {
    // A step leads to an input, to a reader, or to another reader of a little-used input.
    const uint32_t node = random.pick(core);
    const Signal input = randomLeaf(network.pullDown(network.driven(node)), random);
    const Signal net = random.chance(0.6) ? Signal::ofNode(node, random.chance(0.5)) : input;
    const ArrayRef<Signal> readers = network.readers(net);
    if (random.chance(0.4))
      enter(network, input.node(), Core);
    else if (!readers.empty() && (net != input || random.below(readers.size()) < 3))
      enter(network, random.pick(readers).node(), Core);
  }
}

void Region::follow(const StageNetwork &network) {
  if (core.empty())
    return;
  for (const uint32_t node : network.addedNodes())
    enter(network, node, Core);
  network.forEachRewired([&](Signal net) { enter(network, net.node(), Fringe); });
}

uint32_t Region::pick(bool withFringe, Random &random) const {
  const size_t at = random.below(core.size() + (withFringe ? fringe.size() : 0));
  return at < core.size() ? core[at] : fringe[at - core.size()];
}

} // namespace gatec::cmos
