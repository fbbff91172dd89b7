#pragma once

// A board's latches and capacitors start at a level through OrElse(Delay(a), constant). Two-valued
// logic has no x for that to replace, so there the Delay itself is marked as starting at 0.

#include "ir/Netlist.h"

namespace gatec {

/// Whether `cell` gives a delayed bit its starting level.
bool givesStartingLevel(const Module &module, const Cell &cell);

/// Turns each such cell into a marked Delay, which resolveValues() and simplify() keep.
void markStartingDelays(Module &module);

inline bool delayStartsLow(const Cell &cell) {
  return cell.op == Op::Delay && cell.trigger == Trigger::Level;
}

} // namespace gatec
