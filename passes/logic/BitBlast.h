#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

enum class Fidelity {
  /// Outputs say where they are x or E, and a loop of gates may hold those values.
  FourValued,
  /// As real gates behave: an output that would be x or E is some 0 or 1.
  Hardware,
};

/// The settled logic of any design, bit by bit: flattens it, resolves its four values, and turns
/// words and ROMs into gates. Inputs are taken to be 0 or 1. A loop that is still one at the level
/// of bits is cut by a Feedback element.
LogicGraph bitBlast(Design design, Fidelity fidelity = Fidelity::FourValued);

/// The reverse: a one-module netlist of single-bit gates.
Design toNetlist(const LogicGraph &graph);

} // namespace gatec
