#pragma once

// Both forms are two-valued, and name each bit of a bus as `name[bit]`. Build the graph with
// Fidelity::Hardware.

#include "ir/LogicGraph.h"

namespace gatec {

/// One flat model. Refuses what BLIF cannot say: RAM, and flip-flops with asynchronous inputs.
void writeBlif(const LogicGraph &graph, raw_ostream &out);

/// Binary AIGER. Its latches all step together, so it refuses any state but plain flip-flops on
/// the rising edge of one clock, which is then no input.
void writeAiger(const LogicGraph &graph, raw_ostream &out);

} // namespace gatec
