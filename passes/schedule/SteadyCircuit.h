#pragma once

#include "passes/schedule/QuietNets.h"

namespace gatec {

/// In a SteadyCircuit, a latch that is expected to be open whenever the circuit has settled, so
/// that it needs no slot. Like a tri-state driver on a wire that keeps its charge, it holds its
/// value only while it is briefly off.
constexpr Op kOpenLatch = Op::TriState;

/// A circuit once power-up is over: two-valued, free of loops, and with its delays.
///
/// Its step functions work on an array of slots. Each port, and then each stored value, has an
/// index, and each rail of that has a slot. An input has no other rails, and uses its second slot
/// for the value that it is about to take.
struct SteadyCircuit {
  /// Its Data-rail ports are the source's ports, and then one for each stored value.
  Module module;
  unsigned portCount = 0;
  /// The Register and Latch cells of the source.
  std::vector<Value> stored;
  /// By cell: the Undefined and Floating rails that are expected to settle at 0.
  std::vector<bool> seldomSet;
  /// By cell: the registers from holdQuietNets(). They have no slot, and must never be set.
  std::vector<bool> alarms;

  unsigned indexCount() const { return portCount + stored.size(); }
  unsigned slot(unsigned index, Rail rail) const {
    return static_cast<unsigned>(rail) * indexCount() + index;
  }
  unsigned nextInputSlot(unsigned port) const { return slot(port, Rail::Undefined); }
  unsigned indexOfPort(unsigned number) const {
    return module.ports[number].rail == Rail::Data ? number : module.ports[number].owner;
  }
  unsigned slotOfPort(unsigned number) const {
    return slot(indexOfPort(number), module.ports[number].rail);
  }
};

/// Nothing if the flat module has a loop of gates with no latch in it.
///
/// `surprising` marks the Delay cells that have been seen to settle undefined, and the Latch cells
/// seen to settle closed. The others are expected not to. That affects only speed. The result holds
/// only while the `quiet` nets have their values.
std::optional<SteadyCircuit> findSteadyCircuit(const Module &flat,
                                               const std::vector<bool> &surprising,
                                               ArrayRef<QuietNet> quiet);

} // namespace gatec
