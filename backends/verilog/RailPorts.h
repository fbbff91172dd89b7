#pragma once

// Where it matters whether a net floats, resolveValues() gives it a second rail as wide as itself.
// A person would write one enable bit between modules, and `z` at the pins.

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Removes each rail port that only gives an open input its default, and narrows the others to one
/// bit if all their bits are always the same.
Design narrowRailPorts(Design design);

/// Replaces the top's Floating rails by TriState cells on the outputs that own them.
void floatOutputPins(Module &top);

} // namespace gatec::verilog
