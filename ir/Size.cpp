#include "ir/Size.h"

#include "ir/Limits.h"

#include <llvm/Support/MathExtras.h>

namespace gatec {
namespace {

/// What a module's own cells and memories cost, without the modules that it holds.
using OwnCost = uint64_t (*)(const Module &module);

/// The cost through every copy of every subcircuit.
uint64_t checkTotalCost(const Design &design, OwnCost ownCost, uint64_t limit, StringRef units) {
  std::vector<uint64_t> totals;
  std::vector<unsigned> depths;
  for (const Module &module : design.modules) {
    uint64_t total = ownCost(module);
    unsigned depth = 1;
    for (const Cell &cell : module.cells)
      if (cell.op == Op::Instance) {
        total += totals[cell.parameter];
        depth = std::max(depth, depths[cell.parameter] + 1);
      }
    auto place = [&] { return Place{design.parts.front().place.file, module.name}; };
    if (total > limit)
      fail("too-large", place(), formatv("the circuit has over {0} {1} in all", limit, units));
    if (depth > kMaxNesting)
      fail("too-deep", place(), formatv("subcircuits nest over {0} deep", kMaxNesting));
    totals.push_back(total);
    depths.push_back(depth);
  }
  return totals.back();
}

/// Every copy holds its own names, operands and memory words, so those count by the room they take.
uint64_t roomInCells(const Module &module) {
  uint64_t bytes = module.name.size();
  for (const ModulePort &port : module.ports)
    bytes += port.name.size();
  for (const Cell &cell : module.cells)
    bytes += cell.name.size() + cell.operands.size() * sizeof(Value);
  for (const Memory &memory : module.memories)
    bytes += memory.name.size() + (memory.image ? memory.image->size() * sizeof(uint64_t) : 0);
  return module.cells.size() + module.memories.size() + bytes / kBytesToACell;
}

/// Words that repeat their neighbours, and equal parts of the rest, share their gates.
uint64_t gatesOfRom(const Memory &memory) {
  uint64_t changes = 0, last = 0;
  for (const auto &[address, word] : *memory.image)
    changes += std::exchange(last, word) != word;
  return changes * memory.dataWidth / 8;
}

uint64_t gatesOfCell(const Module &module, const Cell &cell) {
  const uint64_t width = cell.operands.empty() ? 0 : module[cell.operands.back()].width;
  if (cell.op == Op::Mul)
    return 4 * width * width;
  if (cell.op == Op::MulHigh || cell.op == Op::Div || cell.op == Op::Rem)
    return 8 * width * width;
  if (isShift(cell.op))
    return 3 * cell.width * llvm::Log2_32_Ceil(cell.width);
  if (isArithmetic(cell.op))
    return (isComparison(cell.op) ? 4 : 8) * width;
  if (cell.op == Op::Mux)
    return 3 * width * (cell.operands.size() - 2);
  return isGate(cell.op) ? width * (cell.operands.size() - 1) : 0;
}

uint64_t gatesOfModule(const Module &module) {
  uint64_t gates = 0;
  std::vector<bool> isWritten(module.memories.size());
  for (const Cell &cell : module.cells) {
    gates += gatesOfCell(module, cell);
    if (changesMemory(cell.op))
      isWritten[cell.parameter] = true;
  }
  for (size_t index = 0; index < module.memories.size(); ++index)
    if (module.memories[index].image && !isWritten[index])
      gates += gatesOfRom(module.memories[index]);
  return gates;
}

} // namespace

uint64_t checkFlatSize(const Design &design) {
  return checkTotalCost(design, roomInCells, kMaxFlatCells, "cells");
}

void checkDrawnGates(const Design &design, uint64_t limit) {
  checkTotalCost(design, gatesOfModule, limit, "two-input gates");
}

} // namespace gatec
