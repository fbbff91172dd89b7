// Simulation, proof and mapping all need one graph with no instances in it.

#include "passes/netlist/Flatten.h"

#include "ir/Size.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace gatec {
namespace {

class Flattener {
public:
  explicit Flattener(const Design &design) : design(design) {}

  Module run() {
    const Module &top = design.top();
    flat.name = top.name;
    flat.ports = top.ports;
    flat.parts = top.parts;
    flat.cells.reserve(checkFlatSize(design));
    inlineModule(top, 0);
    return std::move(flat);
  }

private:
  /// Returns the number that the module's first cell was given.
  Value inlineModule(const Module &module, uint32_t scope) {
    const Value base = flat.cells.size();
    for (Cell cell : module.cells) {
      for (Value &operand : cell.operands)
        operand += base;
      if (usesMemory(cell.op))
        cell.parameter += flat.memories.size();
      cell.scope = scope;
      flat.cells.push_back(std::move(cell));
    }
    for (Memory memory : module.memories) {
      if (scope && !memory.name.empty())
        memory.name = flat.scopePath(scope) + "." + memory.name;
      flat.memories.push_back(std::move(memory));
    }

    llvm::DenseMap<Value, Value> childBases;
    llvm::StringMap<unsigned> copies;
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op == Op::Instance)
        childBases[value] = inlineInstance(base + value, scope, copies);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (const Cell &output = module[value]; output.op == Op::InstanceOutput) {
        const Value instance = output.operands[0];
        const ModulePort &port = design.modules[module[instance].parameter].ports[output.parameter];
        becomeWire(base + value, childBases[instance] + port.value);
      }
    return base;
  }

  Value inlineInstance(Value value, uint32_t scope, llvm::StringMap<unsigned> &copies) {
    const Cell instance = flat[value];
    const Module &child = design.modules[instance.parameter];
    std::string name = instance.name.empty() ? child.name : instance.name;
    if (const unsigned copy = ++copies[name]; copy > 1)
      name += formatv("_{0}", copy);
    flat.scopes.push_back({std::move(name), child.name, scope});
    const Value base = inlineModule(child, flat.scopes.size() - 1);

    const Value *argument = instance.operands.begin();
    for (const ModulePort &port : child.ports) {
      if (port.isInput())
        becomeWire(base + port.value, *argument++);
      if (Cell &cell = flat[base + port.value]; cell.name.empty())
        cell.name = port.name;
    }
    // Removing the cell would renumber all after it; as an unused constant it costs nothing.
    flat[value] = {.op = Op::Constant, .width = 1, .part = instance.part, .scope = scope};
    return base;
  }

  void becomeWire(Value value, Value driver) {
    flat[value].op = Op::Wire;
    flat[value].parameter = 0;
    flat[value].operands = {driver};
  }

  const Design &design;
  Module flat;
};

} // namespace

Design flatten(Design design) {
  if (design.modules.size() > 1) {
    Module flat = Flattener(design).run();
    design.modules.clear();
    design.modules.push_back(std::move(flat));
  }
  return design;
}

} // namespace gatec
