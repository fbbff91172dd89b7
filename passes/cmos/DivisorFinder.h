#pragma once

#include "passes/cmos/Simulation.h"

namespace gatec::cmos {

/// Chooses the nodes from which a simulation's focus may be rebuilt: all that do not depend on it
/// or, in a larger network, those near it. Far ones are slow to try, and they tangle the network.
class DivisorFinder {
public:
  DivisorFinder(StageNetwork &network, const Simulation &simulation, Random &random)
      : network(network), simulation(simulation), random(random) {}

  /// Valid until the next call.
  ArrayRef<Divisor> find();

private:
  void addNeighbours(size_t wanted);
  void add(Signal signal);
  void addInputsOf(uint32_t node);

  StageNetwork &network;
  const Simulation &simulation;
  Random &random;
  std::vector<Divisor> divisors;
  std::vector<uint8_t> isChosen;
};

} // namespace gatec::cmos
