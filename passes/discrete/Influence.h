#pragma once

// What each node of a graph can affect.

#include "ir/LogicGraph.h"

namespace gatec::discrete {

/// Drops the state that no output depends on.
void removeUnseenState(LogicGraph &graph);

/// For each node, whether a glitch on it could be stored: it lies in or before a loop of gates, a
/// clock, a latch's enable, a clear or a set.
std::vector<bool> findGlitchSensitiveNodes(const LogicGraph &graph);

/// For each node, whether it reaches the clock of a flip-flop through gates alone.
std::vector<bool> findNodesBeforeClocks(const LogicGraph &graph);

bool hasLoopOfGates(const LogicGraph &graph);

} // namespace gatec::discrete
