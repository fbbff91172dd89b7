#include "passes/cmos/DivisorFinder.h"

namespace gatec::cmos {
namespace {

constexpr size_t kManyDivisors = 150, kFewDivisors = 40;
constexpr double kWideSearchChance = 0.07;
/// The focus and the first gates after it, whose inputs are the likeliest divisors.
constexpr size_t kNearestInCone = 4;

} // namespace

void DivisorFinder::add(Signal signal) {
  network.work += 6;
  if (!isChosen[signal.node()] && !simulation.mayDependOnFocus(signal.node())) {
    isChosen[signal.node()] = true;
    divisors.push_back({signal.node()});
  }
}

void DivisorFinder::addInputsOf(uint32_t node) {
  network.pullDown(network.driven(node)).forEachLeaf([&](Signal leaf) { add(leaf); });
}

void DivisorFinder::addNeighbours(size_t wanted) {
  addInputsOf(simulation.cone().front());
  for (size_t next = 0; next < divisors.size() && divisors.size() < wanted / 2; ++next)
    addInputsOf(divisors[next].node);
  for (const uint32_t node : simulation.cone().take_front(kNearestInCone))
    addInputsOf(node);

  const size_t mostReaders = wanted / 6;
  for (size_t next = 0; next < divisors.size() && divisors.size() < wanted; ++next)
    for (const bool inverted : {false, true}) {
      ArrayRef<Signal> readers = network.readers(Signal::ofNode(divisors[next].node, inverted));
      if (readers.size() > mostReaders)
        readers = readers.slice(random.below(readers.size() - mostReaders + 1), mostReaders);
      for (const Signal reader : readers)
        add(reader);
    }
}

ArrayRef<Divisor> DivisorFinder::find() {
  for (const Divisor divisor : divisors)
    isChosen[divisor.node] = false;
  divisors.clear();
  isChosen.resize(network.nodeLimit());
  if (network.gates().size() + network.sourceCount() > kManyDivisors) {
    addNeighbours(random.chance(kWideSearchChance) ? kManyDivisors : kFewDivisors);
    return divisors;
  }
  for (uint32_t index = 0; index < network.sourceCount(); ++index)
    add(StageNetwork::source(index));
  for (const uint32_t gate : network.gates())
    add(Signal::ofNode(gate));
  return divisors;
}

} // namespace gatec::cmos
