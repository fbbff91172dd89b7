#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// A design's ports, hierarchy, parts and state.
void writeSummary(const Design &design, raw_ostream &out);
void writeSummaryJson(const Design &design, raw_ostream &out);

} // namespace gatec
