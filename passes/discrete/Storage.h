#pragma once

// Brings every kind of state down to what a storage cell offers.

#include "ir/LogicGraph.h"
#include "passes/discrete/Build.h"

namespace gatec::discrete {

/// Replaces each RAM by storage cells, or by ports for a chip. Says which in `circuit`.
void lowerMemories(LogicGraph &graph, RamStyle style, Circuit &circuit);

/// Afterwards no flip-flop has an `enable`, `load` only ever sets a bit to 1, and `clear` and
/// `load` are never active together. With `addReset`, a new last input forces the starting state.
void lowerControls(LogicGraph &graph, bool addReset);

} // namespace gatec::discrete
