#pragma once

#include "ir/LogicGraph.h"

namespace gatec::discrete {

/// What is known of the flip-flops of a graph that has been through lowerControls().
struct Reachability {
  /// 0 only in a state that cannot follow a reset.
  Signal possible = Signal::constant(true);
  /// 1 while the reset is active, which has to work from any state.
  Signal reset;
  /// The flip-flops that `possible` speaks of.
  unsigned constrainedBits = 0;
  /// The flip-flops and latches with no clear or set, that no single input resets either.
  unsigned bitsWithoutReset = 0;
};

/// Real flip-flops wake up in any state, so only those that one input resets are looked at.
/// Adds the logic of the result to `graph`.
Reachability findReachableStates(LogicGraph &graph);

} // namespace gatec::discrete
