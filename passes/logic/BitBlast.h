#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// The settled logic of any design, bit by bit: flattens it, resolves its four values, and turns
/// words and ROMs into gates. Inputs are taken to be 0 or 1. A loop that is still one at the level
/// of bits is cut by a Feedback element.
LogicGraph bitBlast(Design design);

/// The reverse: a one-module netlist of single-bit gates.
Design toNetlist(const LogicGraph &graph);

} // namespace gatec
