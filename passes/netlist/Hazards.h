#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// The places where a design depends on its delays in a way that settled logic cannot express, as
/// warnings: a pulse made of delays that reaches state, and a register whose clock comes so late
/// that it samples what the same edge has just changed.
std::vector<Diagnostic> findTimingHazards(Design design);

} // namespace gatec
