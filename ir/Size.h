#pragma once

// A small file can stand for a huge circuit. These measure one without flattening it, so that it is
// refused before the time and the memory are spent.

#include "ir/Netlist.h"

namespace gatec {

/// At least the number of cells that flatten() will give. Refuses a design that is past
/// kMaxFlatCells or kMaxNesting.
uint64_t checkFlatSize(const Design &design);

/// Refuses a design whose cells, each counted as drawn, come to over `limit` two-input gates.
void checkDrawnGates(const Design &design, uint64_t limit);

} // namespace gatec
