#pragma once

// In the IR all logic settles before any state looks at it. A Verilog simulator updates its nets
// one by one, so a clock made by gates may flicker, or come before the data that goes with it.

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Makes state wait for the logic before it, wherever a simulator might not. `flat` is the same
/// design, flattened. Only removeDead(), applyIdioms() and the printer understand the result.
void settleControls(Design &design, const Module &flat);

/// Such a latch waits inside its always block. Other state reads its controls through a filter.
inline bool waitsToSettle(const Cell &cell) {
  return cell.op == Op::Latch && cell.trigger == Trigger::Level;
}

/// A filter is a Delay of no time.
inline bool isFilter(const Cell &cell) { return cell.op == Op::Delay && cell.parameter == 0; }

} // namespace gatec::verilog
