#include "passes/schedule/SteadyCircuit.h"

#include "ir/Builder.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"

namespace gatec {

constexpr ResolveOptions kSteadyOptions{.keepDelays = true, .wholeRails = true};

static bool hasGateLoop(const Module &module) {
  return !orderCells(module, storesData).loopHeads.empty();
}

static void openLatches(SteadyCircuit &circuit, const Module &flat,
                        const std::vector<bool> &surprising) {
  Module &module = circuit.module;
  std::vector<bool> mayClose(module.cells.size());
  for (unsigned number = 0; number < module.ports.size(); ++number)
    if (const unsigned index = circuit.indexOfPort(number); index >= circuit.portCount)
      if (const Value source = circuit.stored[index - circuit.portCount];
          flat[source].op == Op::Latch && surprising[source])
        mayClose[module.ports[number].value] = true;
  for (Value value = 0; value < module.cells.size(); ++value)
    if (module[value].op == Op::Latch && !mayClose[value])
      module[value].op = kOpenLatch;
  for (const std::vector<Value> &loop : findLoops(module, storesData))
    for (Value value : loop)
      if (module[value].op == kOpenLatch)
        module[value].op = Op::Latch;
}

/// A step looks at an open latch only when its data changes, so the two must agree beforehand, even
/// on the Data rail beneath an undefined bit. The event-driven engine hands over a 0 there.
static void zeroUndefinedData(Module &module) {
  Builder ops(module);
  for (Value value = 0, end = module.cells.size(); value < end; ++value) {
    if (!storesData(module[value].op))
      continue;
    const Value data = module[value].operands.back();
    const Value ones = ops.isOne(data), undefined = ops.undefinedBits(data);
    const Value zeroed = ops.taint(ones, undefined, ops.floatingBits(data));
    module[value].operands.back() = zeroed;
  }
}

/// Resolves a design in which the always-open latches that close loops are kept, not folded.
static Design resolveKeepingLoops(Design design) {
  Module &module = design.top();
  const unsigned port = module.ports.size();
  const Value open = Builder(module).input({});
  for (Cell &cell : module.cells)
    if (cell.op == Op::Latch && module.constant(cell.operands[0]) == 1U)
      cell.operands[0] = open;
  design = resolveValues(std::move(design), kSteadyOptions);
  design.top()[design.top().ports[port].value] = {.op = Op::Constant, .width = 1, .parameter = 1};
  return design;
}

std::optional<SteadyCircuit> findSteadyCircuit(const Module &flat,
                                               const std::vector<bool> &surprising,
                                               ArrayRef<QuietNet> quiet) {
  SteadyCircuit circuit{.portCount = static_cast<unsigned>(flat.ports.size())};
  Design design{{flat}};
  const std::vector<Value> alarms = holdQuietNets(design.top(), quiet);
  zeroUndefinedData(design.top());
  const Module &held = design.top();
  // A port on a cell says what became of it.
  auto watch = [&](Value value) {
    design.top().ports.push_back(
        {{.direction = Direction::Output, .width = held[value].width}, value});
  };
  for (Value value = 0; value < flat.cells.size(); ++value)
    if (storesData(held[value].op)) {
      circuit.stored.push_back(value);
      watch(value);
    }
  llvm::for_each(alarms, watch);
  for (Value value = 0; value < flat.cells.size(); ++value)
    if (held[value].op == Op::Delay && !surprising[value])
      watch(value);
  circuit.module = std::move(splitLoops(resolveValues(design, kSteadyOptions)).top());
  if (hasGateLoop(circuit.module))
    circuit.module = std::move(resolveKeepingLoops(std::move(design)).top());
  if (hasGateLoop(circuit.module))
    return std::nullopt;

  circuit.seldomSet.resize(circuit.module.cells.size());
  circuit.alarms = circuit.seldomSet;
  std::vector<ModulePort> kept;
  for (unsigned number = 0; number < circuit.module.ports.size(); ++number) {
    const ModulePort &port = circuit.module.ports[number];
    if (circuit.indexOfPort(number) < circuit.indexCount())
      kept.push_back(port);
    else if (circuit.indexOfPort(number) < circuit.indexCount() + alarms.size())
      circuit.alarms[port.value] = circuit.module[port.value].op == Op::Register;
    else if (port.rail != Rail::Data)
      circuit.seldomSet[port.value] = true;
  }
  circuit.module.ports = std::move(kept);
  openLatches(circuit, flat, surprising);
  return circuit;
}

} // namespace gatec
