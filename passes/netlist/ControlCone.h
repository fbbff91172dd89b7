#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// The operands of a state cell whose every change counts, however brief: clocks, asynchronous
/// controls, and all that a latch reads. Other cells have none.
SmallVector<Value, 4> controlOperands(const Cell &cell);

/// Marks the cells of a flat module that lead to a control operand without passing a stored value.
std::vector<bool> findControlCone(const Module &module, ArrayRef<Value> furtherRoots = {});

} // namespace gatec
