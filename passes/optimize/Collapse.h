#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// Forgets how a graph with few sources is built, and builds its functions afresh from their truth
/// tables: as shared Shannon expansions, and as factored sums of products. Leaves out any form
/// that needs more than `mostNodes` AND nodes, and all of them if there are many sources.
std::vector<LogicGraph> collapsedForms(const LogicGraph &graph, uint32_t mostNodes);

} // namespace gatec
