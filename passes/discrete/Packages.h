#pragma once

#include "passes/discrete/Circuit.h"
#include "passes/discrete/GateNetwork.h"

namespace gatec::discrete {

/// Fills in the nets, blocks and 74HC packages of `circuit`, from NAND gates and storage cells.
void buildFromPackages(const GateNetwork &gates, Circuit &circuit);

} // namespace gatec::discrete
