#pragma once

#include "passes/cmos/Map.h"

namespace gatec::discrete {

/// The only values that some flip-flops take together, with the first of them lowest.
struct StateList {
  Bits word;
  std::vector<uint64_t> states;
};

/// What is known of the flip-flops of a graph that has been through lowerControls().
struct Reachability {
  /// 0 only in a state that cannot follow a reset.
  Signal possible = Signal::constant(true);
  /// What `possible` leaves out: the widest set that has too many states to test for.
  StateList listed;
  /// 1 while the reset is active, which has to work from any state.
  Signal reset;
  /// The flip-flops that those two speak of.
  unsigned constrainedBits = 0;
  /// The flip-flops and latches with no clear or set, that no single input resets either.
  unsigned bitsWithoutReset = 0;
};

/// Real flip-flops wake up in any state, so only those that one input resets are looked at.
/// Adds the logic of the result to `graph`.
Reachability findReachableStates(LogicGraph &graph, Effort effort);

} // namespace gatec::discrete
