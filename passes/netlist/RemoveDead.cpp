#include "passes/netlist/RemoveDead.h"

#include "passes/netlist/CellOrder.h"

#include <numeric>

namespace gatec {
namespace {

void bypassWires(Module &module) {
  std::vector<Value> driver(module.cells.size());
  std::iota(driver.begin(), driver.end(), 0);
  for (Value value : orderCells(module, [](Op op) { return op != Op::Wire; }).cells) {
    Cell &wire = module[value];
    if (wire.op != Op::Wire || driver[wire.operands[0]] == value)
      continue;
    driver[value] = driver[wire.operands[0]];
    if (Cell &cell = module[driver[value]];
        cell.name.empty() && cell.op != Op::Constant && cell.op != Op::Input)
      cell.name = wire.name;
    wire.name.clear();
  }
  for (Cell &cell : module.cells)
    for (Value &operand : cell.operands)
      operand = driver[operand];
  for (ModulePort &port : module.ports)
    port.value = driver[port.value];
}

class DeadCellRemover {
public:
  DeadCellRemover(Design &design, bool keepNamedNets)
      : design(design), keepNamedNets(keepNamedNets), uses(design.modules.size()) {}

  void run() {
    for (unsigned index = 0; index < design.modules.size(); ++index)
      survey(index);
    for (unsigned index = 0; index < design.modules.size(); ++index)
      markRoots(index);
    while (!work.empty()) {
      const auto [index, value] = work.pop_back_val();
      markOperands(index, value);
    }
    for (unsigned index = 0; index < design.modules.size(); ++index)
      compact(index);
  }

private:
  struct Use {
    std::vector<bool> liveCells;
    std::vector<bool> livePorts;
    /// The position of each input port among an instance's operands.
    std::vector<unsigned> argumentOf;
    std::vector<std::pair<unsigned, Value>> instances;
    /// After compact(): the ports' new numbers, and the operands that instances keep.
    std::vector<unsigned> newPort;
    std::vector<unsigned> keptArguments;
  };

  void survey(unsigned index) {
    Module &module = design.modules[index];
    bypassWires(module);
    Use &use = uses[index];
    use.liveCells.resize(module.cells.size());
    use.livePorts.resize(module.ports.size());
    for (unsigned inputs = 0; const ModulePort &port : module.ports)
      use.argumentOf.push_back(port.isInput() ? inputs++ : 0);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op == Op::Instance)
        uses[module[value].parameter].instances.emplace_back(index, value);
  }

  void mark(unsigned index, Value value) {
    if (uses[index].liveCells[value])
      return;
    uses[index].liveCells[value] = true;
    work.emplace_back(index, value);
  }

  void markPort(unsigned index, unsigned port) {
    uses[index].livePorts[port] = true;
    mark(index, design.modules[index].ports[port].value);
  }

  void markRoots(unsigned index) {
    const Module &module = design.modules[index];
    for (unsigned port = 0; port < module.ports.size(); ++port)
      if (module.ports[port].rail == Rail::Data || &module == &design.top())
        markPort(index, port);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].width == 0 || (keepNamedNets && !module[value].name.empty()))
        mark(index, value);
  }

  void markOperands(unsigned index, Value value) {
    const Module &module = design.modules[index];
    const Cell &cell = module[value];
    if (cell.op == Op::Input) {
      uses[index].livePorts[cell.parameter] = true;
      const unsigned argument = uses[index].argumentOf[cell.parameter];
      for (auto [parent, instance] : uses[index].instances)
        mark(parent, design.modules[parent][instance].operands[argument]);
    } else if (cell.op == Op::InstanceOutput) {
      markPort(module[cell.operands[0]].parameter, cell.parameter);
    } else if (cell.op != Op::Instance) {
      for (Value operand : cell.operands)
        mark(index, operand);
    }
  }

  void compactPorts(Module &module, Use &use) {
    std::vector<ModulePort> kept;
    for (unsigned port = 0; port < module.ports.size(); ++port) {
      use.newPort.push_back(kept.size());
      if (!use.livePorts[port])
        continue;
      if (module.ports[port].isInput()) {
        use.keptArguments.push_back(use.argumentOf[port]);
        module[module.ports[port].value].parameter = kept.size();
      }
      kept.push_back(std::move(module.ports[port]));
    }
    module.ports = std::move(kept);
  }

  void followPortChanges(const Module &module, Cell &cell) const {
    if (cell.op == Op::InstanceOutput) {
      cell.parameter = uses[module[cell.operands[0]].parameter].newPort[cell.parameter];
    } else if (cell.op == Op::Instance) {
      SmallVector<Value, 4> kept;
      for (unsigned argument : uses[cell.parameter].keptArguments)
        kept.push_back(cell.operands[argument]);
      cell.operands = kept;
    }
  }

  void compact(unsigned index) {
    Module &module = design.modules[index];
    Use &use = uses[index];
    compactPorts(module, use);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (use.liveCells[value])
        followPortChanges(module, module[value]);
    keepCells(module, use.liveCells);
  }

  Design &design;
  bool keepNamedNets;
  std::vector<Use> uses;
  SmallVector<std::pair<unsigned, Value>> work;
};

} // namespace

std::vector<Value> keepCells(Module &module, const std::vector<bool> &kept) {
  std::vector<Value> renumbered(module.cells.size());
  Value count = 0;
  for (Value value = 0; value < module.cells.size(); ++value)
    if (kept[value]) {
      if (count != value)
        module[count] = std::move(module[value]);
      renumbered[value] = count++;
    }
  module.cells.resize(count);
  for (Cell &cell : module.cells)
    for (Value &operand : cell.operands)
      operand = renumbered[operand];
  for (ModulePort &port : module.ports)
    port.value = renumbered[port.value];
  return renumbered;
}

void removeDead(Design &design, bool keepNamedNets) {
  DeadCellRemover(design, keepNamedNets).run();
}

} // namespace gatec
