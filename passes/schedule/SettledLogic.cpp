#include "passes/schedule/SettledLogic.h"

#include "passes/netlist/CellOrder.h"
#include "passes/schedule/TimedStep.h"

namespace gatec {

SettledLogic::SettledLogic(const SteadyCircuit &circuit, std::optional<bool> clock)
    : order(orderCells(circuit.module, storesData).cells), values(order.size(), kNoValue) {
  const Module &module = circuit.module;
  function.logic.memories = module.memories;
  for (unsigned number = 0; number < module.ports.size(); ++number)
    if (circuit.indexOfPort(number) >= circuit.portCount)
      homePort.try_emplace(module.ports[number].value, number);

  SmallVector<Value, 8> operands;
  for (Value value : order) {
    const Cell &cell = module[value];
    if (cell.op == Op::Input) {
      values[value] = clock && module.ports[cell.parameter].isClock()
                          ? ops.constant(*clock, 1)
                          : readSlot(cell.parameter, cell.width);
    } else if (circuit.alarms[value]) {
      values[value] = ops.zeros(1);
    } else if (storesData(cell.op)) {
      values[value] = readSlot(circuit.slotOfPort(homePort[value]), cell.width);
    } else if (followsLastOperand(cell.op)) {
      values[value] = values[cell.operands.back()];
    } else if (!changesMemory(cell.op)) {
      operands.clear();
      for (Value operand : cell.operands)
        operands.push_back(values[operand]);
      values[value] = ops.remake(cell, operands);
    }
    if (clock && circuit.seldomSet[value]) {
      overruled[value] = values[value];
      values[value] = ops.zeros(cell.width);
    }
  }
}

Value SettledLogic::readSlot(unsigned slot, unsigned width) {
  return ops.reserve({.op = Op::Input, .width = static_cast<uint8_t>(width), .parameter = slot});
}

void SettledLogic::store(unsigned slot, Value value) {
  if (ops.module[value].op != Op::Input || ops.module[value].parameter != slot)
    function.commits.push_back({Commit::Kind::Slot, slot, ops.ones(1), value});
}

void SettledLogic::checkSeldomSet(const Module &module, std::vector<bool> used) {
  for (Value value : llvm::reverse(order)) {
    if (!used[value])
      continue;
    if (const auto found = overruled.find(value); found != overruled.end())
      giveUpIf(ops.any(found->second));
    if (!storesData(module[value].op))
      for (Value operand : module[value].operands)
        used[operand] = true;
  }
}

StepFunction SettledLogic::finish() {
  giveUpIf(ops.zeros(1));
  function.gaveUp = ops.bitOr(failures);
  function.prune();
  return std::move(function);
}

static StepFunction showPorts(const SteadyCircuit &circuit, bool ofState) {
  SettledLogic logic(circuit, std::nullopt);
  for (unsigned number = 0; number < circuit.module.ports.size(); ++number)
    if (const ModulePort &port = circuit.module.ports[number];
        port.isOutput() && ofState == (circuit.indexOfPort(number) >= circuit.portCount))
      logic.store(circuit.slotOfPort(number), logic.values[port.value]);
  return logic.finish();
}

StepFunction compileOutputs(const SteadyCircuit &circuit) { return showPorts(circuit, false); }
StepFunction compileFoldedState(const SteadyCircuit &circuit) { return showPorts(circuit, true); }

} // namespace gatec
