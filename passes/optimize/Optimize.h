#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// The same ports, state and functions, in no more AND nodes.
LogicGraph optimize(const LogicGraph &graph);

} // namespace gatec
