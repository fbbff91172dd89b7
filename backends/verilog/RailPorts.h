#pragma once

// Where it matters whether a net floats, resolveValues() gives it a second rail as wide as itself.
// A person would write one enable bit between modules, and `z` at the pins.

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Removes each rail port that only gives an open input its default or repeats another, and narrows
/// the others to one bit if all their bits are always the same.
Design narrowRailPorts(Design design);

/// Whether it is a Floating rail that was narrowed and inverted: 1 while its owner is driven.
bool isEnablePort(const ModulePort &port);
/// Whether a module below the top has a port for any second rail.
bool hasRailPorts(const Design &design);
/// The same for an Undefined rail.
bool showsUndefinedBits(const Design &design);

/// Replaces the top's Floating rails by TriState cells on the outputs that own them. Where many
/// bits float separately, the enable is as wide as the data, which only the printer understands.
void floatOutputPins(Module &top);

} // namespace gatec::verilog
