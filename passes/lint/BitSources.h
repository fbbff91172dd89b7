#pragma once

#include "ir/Netlist.h"

namespace gatec {

struct CellBit {
  Value cell = kNoValue;
  unsigned bit = 0;

  auto operator<=>(const CellBit &) const = default;
};

/// Whether each bit of the result depends on just the like bits of the operands, and on a select.
bool isBitwise(Op op);

/// The bits that one bit of a cell is computed from.
SmallVector<CellBit, 4> sourcesOfBit(const Module &module, CellBit of);

/// Follows a bit back through wires, slices and the like, to the cell that makes it.
CellBit makerOfBit(const Module &module, CellBit of);

} // namespace gatec
