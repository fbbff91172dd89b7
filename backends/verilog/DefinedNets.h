#pragma once

// resolveValues() sees one module at a time. It cannot tell that a chip's outputs never float
// because its enable is tied on two levels up, and so gives them rails, which then spread.

#include "passes/netlist/ResolveValues.h"

namespace gatec::verilog {

/// Looks at the design as a whole, and marks each port of a subcircuit that is never x, or never E,
/// in any copy of it. The design computes the same.
void markDefinedPorts(Design &design, const ResolveOptions &options);

/// Makes every part take an x or E that comes and goes as some 0 or 1, as hardware does. An input
/// that is left open keeps its default, and a floating driver still yields to another or to a pull.
void ignorePassingFaults(Design &design, const ResolveOptions &options);

} // namespace gatec::verilog
