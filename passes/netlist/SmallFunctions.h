#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// A one-bit value as a constant, or as a cell that it is made from.
struct SimplerBit {
  /// kNoValue for the constant 0.
  Value value;
  bool inverted;
};

/// Looks for one by truth table, through the few gates just behind `root`. It sees what no local
/// rule can, such as that the two halves of a CMOS gate never conduct together. Cells must stand
/// after their operands, as a Folder leaves them.
std::optional<SimplerBit> findSimplerBit(const Module &module, Value root);

} // namespace gatec
