#pragma once

#include "ir/LogicGraph.h"

namespace gatec::discrete {

/// Notes on each way in which real delays, or real clock edges, could make a board store something
/// other than the design does. They err towards naming a risk. The graph has been through
/// lowerControls().
std::vector<std::string> describeRaces(const LogicGraph &graph);

} // namespace gatec::discrete
