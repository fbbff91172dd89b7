#include "passes/netlist/ControlCone.h"

#include "passes/netlist/CellOrder.h"

namespace gatec {

SmallVector<Value, 4> controlOperands(const Cell &cell) {
  const ArrayRef<Value> in = cell.operands;
  if (cell.op == Op::Register)
    return {in[RegisterPin::Clock], in[RegisterPin::Clear], in[RegisterPin::Load],
            in[RegisterPin::LoadData]};
  if (cell.op == Op::MemoryWrite && cell.trigger != Trigger::Level)
    return {in[WritePin::Clock]};
  if (cell.op == Op::Latch || changesMemory(cell.op))
    return cell.operands;
  return {};
}

std::vector<bool> findControlCone(const Module &module, ArrayRef<Value> furtherRoots) {
  std::vector<bool> inCone(module.cells.size());
  SmallVector<Value> work(furtherRoots.begin(), furtherRoots.end());
  for (const Cell &cell : module.cells)
    work.append(controlOperands(cell));
  while (!work.empty()) {
    const Value value = work.pop_back_val();
    if (!inCone[value] && !storesData(module[value].op))
      work.append(module[value].operands);
    inCone[value] = true;
  }
  return inCone;
}

} // namespace gatec
