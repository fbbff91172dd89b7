#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

bool hasDelays(const Design &design);

inline bool isSwitch(const Part &part) {
  return part.kind == "Transistor" || part.kind == "Transmission Gate";
}

/// The places where a design needs the delays of its parts, as warnings. Synthesis ignores delays,
/// so these are also what hardware may do differently.
std::vector<Diagnostic> findNeedForDelays(const Design &design);

} // namespace gatec::verilog
