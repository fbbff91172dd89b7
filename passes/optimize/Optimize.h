#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// The same ports, state and functions, in no more AND nodes. It stops after `rounds` rounds of
/// its passes, or once a round gains little.
LogicGraph optimize(const LogicGraph &graph, unsigned rounds = 4);

} // namespace gatec
