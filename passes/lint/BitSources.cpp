#include "passes/lint/BitSources.h"

namespace gatec {

static bool onlyRoutesBits(Op op) { return op >= Op::Wire && op <= Op::SignExtend; }

bool isBitwise(Op op) {
  return (op >= Op::Wire && op <= Op::Mux) || isFourValued(op) || op == Op::Delay;
}

SmallVector<CellBit, 4> sourcesOfBit(const Module &module, CellBit of) {
  const Cell &cell = module[of.cell];
  if (cell.op == Op::Slice)
    return {{cell.operands[0], of.bit + static_cast<unsigned>(cell.parameter)}};
  if (cell.op == Op::Concat) {
    const Value *piece = cell.operands.begin();
    while (of.bit >= module[*piece].width)
      of.bit -= module[*piece++].width;
    return {{*piece, of.bit}};
  }
  SmallVector<CellBit, 4> sources;
  for (const Value &operand : cell.operands) {
    const unsigned width = module[operand].width;
    const bool isSelect = cell.op == Op::Mux && &operand == cell.operands.begin();
    if (isBitwise(cell.op) && !isSelect)
      sources.push_back({operand, std::min(of.bit, width - 1)});
    else
      for (unsigned bit = 0; bit < width; ++bit)
        sources.push_back({operand, bit});
  }
  return sources;
}

CellBit makerOfBit(const Module &module, CellBit of) {
  // The count ends a loop of bare wires.
  for (size_t left = module.cells.size(); left && onlyRoutesBits(module[of.cell].op); --left)
    of = sourcesOfBit(module, of).front();
  return of;
}

} // namespace gatec
