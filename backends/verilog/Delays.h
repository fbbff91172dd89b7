#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

bool hasDelays(const Design &design);

/// The places where a design needs the delays of its parts, as warnings. Synthesis ignores delays,
/// so these are also what hardware may do differently. `lowered` is the same design without them.
std::vector<Diagnostic> findNeedForDelays(const Design &design, const Design &lowered);

} // namespace gatec::verilog
