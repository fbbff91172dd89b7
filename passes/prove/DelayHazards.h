#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Why a proof about the settled logic might not hold for a flat design with its gate delays, or
/// nothing if it must. It takes clocks, resets and latch enables to change one input at a time, and
/// never together with data. It errs on the side of doubt.
std::optional<Note> findDelayHazard(const Design &flat);

} // namespace gatec
