#pragma once

#include "passes/discrete/Circuit.h"
#include "passes/discrete/GateNetwork.h"

namespace gatec::discrete {

/// Fills in the network and blocks of `circuit`, with transistors and resistors of its family.
void buildFromDevices(GateNetwork gates, const Technology &technology, Circuit &circuit);

/// A block with no devices yet.
Block describeGate(const Gate &gate);

/// "NOT", "NAND2", "AOI21", "OAI22" or "complex, 5 inputs", for a pull-down network.
std::string stageKind(const SwitchFormula &formula);

} // namespace gatec::discrete
