#include "passes/schedule/StepFunction.h"

#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Folder.h"
#include "passes/netlist/RemoveDead.h"

namespace gatec {

void StepFunction::prune() {
  llvm::erase_if(commits,
                 [&](const Commit &commit) { return logic.constant(commit.condition) == 0U; });
  std::vector<bool> live(logic.cells.size());
  forEachRoot([&](Value root) { live[root] = true; });
  for (Value value = live.size(); value-- > 0;)
    if (live[value])
      for (Value operand : logic[value].operands)
        live[operand] = true;
  const std::vector<Value> renumbered = keepCells(logic, live);
  forEachRoot([&](Value &root) { root = renumbered[root]; });
}

void StepFunction::replace(ArrayRef<std::pair<Value, Value>> replacements) {
  for (auto [old, replacement] : replacements)
    logic[old] = {.op = Op::Wire, .width = logic[old].width, .operands = {replacement}};
  Module folded{.memories = logic.memories};
  Folder ops(folded);
  std::vector<Value> copies(logic.cells.size());
  for (Value value : orderCells(logic).cells) {
    Cell &cell = logic[value];
    for (Value &operand : cell.operands)
      operand = copies[operand];
    copies[value] = cell.op == Op::Input ? ops.reserve(std::move(cell)) : ops.add(std::move(cell));
  }
  forEachRoot([&](Value &root) { root = copies[root]; });
  logic = std::move(folded);
  prune();
}

Value StepFunction::lookUp(Builder &ops, Value index, std::vector<uint64_t> table, unsigned width) {
  tables.push_back(std::move(table));
  return ops.make(Op::MemoryRead, width, {index}, logic.memories.size() + tables.size() - 1);
}

} // namespace gatec
