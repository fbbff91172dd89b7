#pragma once

// At time 0 a Verilog simulator may take a clock's step from x as an edge, and may miss a preset
// that is active from the start. Neither happens in the drawing, or in hardware.

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Makes each clock, preset and latch that is active while the top's inputs rest wait for a start
/// flag; in a design with delays, every one. Previous cells become latches that the flag opens.
void guardPowerUp(Design &design);

/// The flag is a Previous cell, and its trigger is Rising if it guards a rising clock.
inline bool isStartFlag(const Cell &cell) { return cell.op == Op::Previous; }

} // namespace gatec::verilog
