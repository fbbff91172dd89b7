#include "backends/verilog/PowerUp.h"

#include "backends/verilog/Delays.h"
#include "backends/verilog/Editor.h"
#include "ir/MixedCircuit.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/Folder.h"
#include "passes/netlist/StartingDelays.h"

#include <set>

namespace gatec::verilog {
namespace {

/// An operand that does harm if it starts at `activeLevel`, and the operand to hold at 0.
struct StartRisk {
  unsigned pin;
  uint64_t activeLevel;
  unsigned guardedPin;
};

SmallVector<StartRisk, 3> startRisks(const Module &module, const Cell &cell) {
  SmallVector<StartRisk, 3> risks;
  if (cell.op == Op::MemoryWrite && cell.trigger == Trigger::Level)
    risks.push_back({WritePin::Enable, 1, WritePin::Enable});
  else if (cell.op == Op::Register || cell.op == Op::MemoryWrite)
    risks.push_back({RegisterPin::Clock, cell.trigger == Trigger::Rising, RegisterPin::Enable});
  if (cell.op == Op::Register)
    risks.push_back({RegisterPin::Load, 1, RegisterPin::Load});
  if (cell.op == Op::Register && cell.parameter != 0)
    risks.push_back({RegisterPin::Clear, 1, RegisterPin::Clear});
  if (cell.op == Op::Latch || (cell.op == Op::MemoryClear && module.memories[cell.parameter].image))
    risks.push_back({0, 1, 0});
  llvm::erase_if(risks, [&](const StartRisk &risk) {
    return module.constant(cell.operands[risk.guardedPin]) == 0U;
  });
  return risks;
}

/// By cell: its value before any state has changed, where constant folding finds one.
std::vector<std::optional<uint64_t>> firstValues(const Module &flat) {
  Module scratch;
  Folder ops(scratch);
  std::vector<Value> folded(flat.cells.size(), kNoValue);
  const CellOrder order = orderCells(flat);
  for (Value head : order.loopHeads)
    folded[head] = ops.wire(flat[head].width);
  std::vector<std::optional<uint64_t>> values(flat.cells.size());
  for (Value value : order.cells) {
    const Cell &cell = flat[value];
    SmallVector<Value, 8> operands;
    for (Value operand : cell.operands)
      operands.push_back(folded[operand]);
    if (cell.width == 0)
      continue;
    if (cell.op == Op::Input)
      folded[value] = ops.constant(flat.ports[cell.parameter].rest.value, cell.width);
    else if (holdsValue(cell.op))
      folded[value] = ops.constant(cell.parameter, cell.width);
    else
      folded[value] = ops.remake(cell, operands);
    values[value] = scratch.constant(folded[value]);
  }
  return values;
}

/// Flattening renumbers cells, so a control is known by its part and its pin.
using Control = std::pair<PartId, unsigned>;

std::set<Control> controlsActiveAtRest(const Module &flat) {
  const std::vector<std::optional<uint64_t>> values = firstValues(flat);
  std::set<Control> active;
  for (const Cell &cell : flat.cells)
    for (const StartRisk &risk : startRisks(flat, cell))
      if (values[cell.operands[risk.pin]].value_or(risk.activeLevel) == risk.activeLevel)
        active.emplace(cell.part, risk.pin);
  return active;
}

void guardModule(Module &module, function_ref<bool(Control)> isActive) {
  Editor edit(module);
  Value flag = kNoValue;
  std::map<Value, Value> guarded;
  auto started = [&] {
    if (flag == kNoValue) {
      flag = edit.make(Op::Previous, 1, {edit.ones(1)});
      module[flag].name = "started";
      module[flag].trigger = Trigger::Level;
    }
    return flag;
  };
  edit.forEachCell([&](Value value, const Cell &cell) {
    if (cell.op == Op::Previous) {
      const Value latch = edit.latch(started(), cell.operands[0], cell.parameter);
      module[latch].trigger = Trigger::Level;
      edit.replace(value, latch);
    }
    // A power-on reset must outlast the wait of the registers that it sets.
    if (delayStartsLow(cell) && cell.parameter >= kCapacitorDelay &&
        !module.constant(cell.operands[0])) {
      const Value charging = edit.both(started(), cell.operands[0]);
      module[value].operands[0] = charging;
    }
    for (const StartRisk &risk : startRisks(module, cell)) {
      if (!isActive({cell.part, risk.pin}))
        continue;
      const Value control = cell.operands[risk.guardedPin];
      const auto [entry, isNew] = guarded.try_emplace(control);
      if (isNew)
        entry->second = edit.both(started(), control);
      module[value].operands[risk.guardedPin] = entry->second;
      if (risk.pin != risk.guardedPin && cell.trigger == Trigger::Rising)
        module[flag].trigger = Trigger::Rising;
    }
  });
}

} // namespace

void calmBusLoops(Design &design) {
  const Design flat = flatten(design);
  std::set<PartId> looping;
  for (const std::vector<Value> &loop : findLoops(flat.top()))
    for (Value value : loop)
      if (const Cell &cell = flat.top()[value];
          cell.op == Op::Bus && !isSwitch(design.parts[cell.part]))
        looping.insert(cell.part);
  for (Module &module : design.modules) {
    Editor edit(module);
    edit.forEachCell([&](Value value, const Cell &cell) {
      if (cell.op != Op::Bus || cell.operands.empty() || !looping.count(cell.part))
        return;
      const Value awake = edit.delay(edit.ones(1), kStartPicoseconds / 2);
      module[awake].trigger = Trigger::Level;
      edit.replace(value, edit.triState(awake, edit.bus(cell.operands)));
    });
  }
}

void guardPowerUp(Design &design, const Module &flat) {
  std::optional<std::set<Control>> active;
  if (!hasDelays(design))
    active = controlsActiveAtRest(flat);
  for (Module &module : design.modules)
    guardModule(module, [&](Control control) { return !active || active->count(control); });
}

} // namespace gatec::verilog
