#pragma once

#include "passes/cmos/Simulation.h"

namespace gatec::cmos {

/// Short-lived ANDs over the nodes of a network that no longer changes, each with its table.
class Conditions {
public:
  Conditions(StageNetwork &network, const Simulation &simulation)
      : network(network), simulation(simulation), first(network.nodeLimit()),
        tables((kCapacity + 1) * simulation.blocks) {}

  size_t size() const { return operands.size(); }
  /// Forgets all but the first `count`.
  void truncate(size_t count) { operands.resize(count); }
  /// Then the latest ones are wrong.
  bool isFull() const { return size() == kCapacity; }

  Signal both(Signal a, Signal b);
  Signal either(Signal a, Signal b) { return ~both(~a, ~b); }
  Signal of(const Formula &formula, unsigned at = 0);

  Rows rows(Signal signal) const;
  /// Whether some row of the sample has both.
  bool meet(Signal a, Signal b);
  /// The operands of each AND. Their nodes follow the network's.
  ArrayRef<std::array<Signal, 2>> definitions() const { return operands; }

private:
  static constexpr size_t kCapacity = 400;

  StageNetwork &network;
  const Simulation &simulation;
  const uint32_t first;
  std::vector<std::array<Signal, 2>> operands;
  std::vector<Lanes> tables;
};

} // namespace gatec::cmos
