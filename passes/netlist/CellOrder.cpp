// These walks keep their own stacks, as a chain of gates can be a million cells long.

#include "passes/netlist/CellOrder.h"

#include <numeric>

namespace gatec {

CellOrder orderCells(const Module &module, SourceTest isSource) {
  enum class Mark : uint8_t { New, Open, OpenHead, Done };
  std::vector<Mark> marks(module.cells.size(), Mark::New);
  std::vector<std::pair<Value, unsigned>> stack;
  CellOrder order;
  order.cells.reserve(module.cells.size());

  auto visit = [&](Value value) {
    if (marks[value] == Mark::New) {
      marks[value] = Mark::Open;
      stack.emplace_back(value, 0);
    } else if (marks[value] == Mark::Open) {
      marks[value] = Mark::OpenHead;
      order.loopHeads.push_back(value);
    }
  };
  for (Value root = 0; root < module.cells.size(); ++root) {
    for (visit(root); !stack.empty();) {
      auto &[value, next] = stack.back();
      const Cell &cell = module[value];
      if (next < cell.operands.size() && !isSource(cell.op)) {
        visit(cell.operands[next++]);
        continue;
      }
      marks[value] = Mark::Done;
      order.cells.push_back(value);
      stack.pop_back();
    }
  }
  return order;
}

// Kosaraju's method: walk against the operands, in reverse order of finishing.
std::vector<std::vector<Value>> findLoops(const Module &module, SourceTest isSource) {
  const CellOrder order = orderCells(module, isSource);
  if (order.loopHeads.empty())
    return {};
  const Readers readers(module);
  std::vector<bool> grouped(module.cells.size());
  std::vector<std::vector<Value>> loops;
  std::vector<Value> group;
  for (Value root : llvm::reverse(order.cells)) {
    if (grouped[root])
      continue;
    grouped[root] = true;
    group = {root};
    bool closed = false;
    for (size_t next = 0; next < group.size(); ++next)
      for (Value reader : readers.of(group[next])) {
        if (isSource(module[reader].op))
          continue;
        closed |= reader == root;
        if (!grouped[reader]) {
          grouped[reader] = true;
          group.push_back(reader);
        }
      }
    if (closed)
      loops.push_back(group);
  }
  return loops;
}

Readers::Readers(const Module &module) : starts(module.cells.size() + 1) {
  for (const Cell &cell : module.cells)
    for (Value operand : cell.operands)
      ++starts[operand];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  readers.resize(starts.back());
  for (Value value = module.cells.size(); value-- > 0;)
    for (Value operand : module[value].operands)
      readers[--starts[operand]] = value;
}

} // namespace gatec
