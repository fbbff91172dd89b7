#pragma once

// At time 0 a Verilog simulator may take a clock's step from x as an edge, and may miss a preset
// that is active from the start. Neither happens in the drawing, or in hardware.

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Makes each clock, preset and latch that is active while the top's inputs rest wait for a start
/// flag; in a design with delays, every one. Previous cells become latches that the flag opens,
/// and that wait for their data to settle. `flat` is the same design, flattened.
void guardPowerUp(Design &design, const Module &flat);

/// For a design that keeps its delays, before its values are resolved. A bus that feeds itself
/// would carry the simulator's first x round and round between its values. This makes it float at
/// first.
void calmBusLoops(Design &design);

/// In a design with delays, when the start flag rises.
constexpr unsigned kStartPicoseconds = 500;

/// The flag is a Previous cell, and its trigger is Rising if it guards a rising clock.
inline bool isStartFlag(const Cell &cell) { return cell.op == Op::Previous; }

} // namespace gatec::verilog
