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
    } else if (storesData(cell.op)) {
      values[value] = readSlot(circuit.slotOfPort(homePort[value]), cell.width);
    } else if (cell.op == Op::Delay || cell.op == Op::Previous) {
      values[value] = values[cell.operands[0]];
    } else if (!changesMemory(cell.op)) {
      operands.clear();
      for (Value operand : cell.operands)
        operands.push_back(values[operand]);
      values[value] = ops.remake(cell, operands);
    }
  }
}

Value SettledLogic::readSlot(unsigned slot, unsigned width) {
  return ops.reserve({.op = Op::Input, .width = static_cast<uint8_t>(width), .parameter = slot});
}

void SettledLogic::store(unsigned slot, Value value) {
  auto isUnchanged = [&](Value candidate) {
    return ops.module[candidate].op == Op::Input && ops.module[candidate].parameter == slot;
  };
  if (isUnchanged(value))
    return;
  const Cell cell = ops.module[value];
  const bool isChoice = cell.op == Op::Mux && cell.operands.size() == 3;
  if (isChoice && isUnchanged(cell.operands[1]))
    function.commits.push_back({Commit::Kind::Slot, slot, cell.operands[0], cell.operands[2]});
  else if (isChoice && isUnchanged(cell.operands[2]))
    function.commits.push_back(
        {Commit::Kind::Slot, slot, ops.bitNot(cell.operands[0]), cell.operands[1]});
  else
    function.commits.push_back({Commit::Kind::Slot, slot, ops.ones(1), value});
}

StepFunction SettledLogic::finish(Value gaveUp) {
  function.gaveUp = gaveUp;
  function.prune();
  return std::move(function);
}

static StepFunction showPorts(const SteadyCircuit &circuit, bool ofState) {
  SettledLogic logic(circuit, std::nullopt);
  for (unsigned number = 0; number < circuit.module.ports.size(); ++number)
    if (const ModulePort &port = circuit.module.ports[number];
        port.isOutput() && ofState == (circuit.indexOfPort(number) >= circuit.portCount))
      logic.store(circuit.slotOfPort(number), logic.values[port.value]);
  return logic.finish(logic.ops.zeros(1));
}

StepFunction compileOutputs(const SteadyCircuit &circuit) { return showPorts(circuit, false); }
StepFunction compileFoldedState(const SteadyCircuit &circuit) { return showPorts(circuit, true); }

} // namespace gatec
