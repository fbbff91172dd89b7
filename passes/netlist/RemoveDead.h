#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Removes the cells, and the rail ports below the top module, that no port, instance or memory
/// write depends on. Readers of a Wire are pointed at its driver, unless it closes a loop of
/// wires alone. The cells that stay keep their order. It is exact for all four values.
void removeDead(Design &design, bool keepNamedNets = false);

/// Drops the other cells, which no kept cell may read, and returns each kept cell's new number.
std::vector<Value> keepCells(Module &module, const std::vector<bool> &kept);

} // namespace gatec
