#pragma once

#include "passes/discrete/GateNetwork.h"

namespace gatec::discrete {

/// Moves the gate that feeds a flip-flop or latch, and nothing else, into that cell's first stage.
/// The cell then stores the inverse, which it offers anyway, and one stage's transistors are saved.
void absorbGatesIntoCells(GateNetwork &network, const Technology &technology);

} // namespace gatec::discrete
