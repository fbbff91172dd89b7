#include "passes/recover/Unflatten.h"

#include "ir/Builder.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringMap.h>

namespace gatec {

uint32_t commonScope(const Module &flat, uint32_t a, uint32_t b) {
  while (a != b) {
    uint32_t &later = a > b ? a : b;
    later = flat.scopes[later].parent;
  }
  return a;
}

namespace {

/// Adds "_2", "_3" and so on to a name that is taken.
class NameClaims {
public:
  std::string claim(const std::string &wanted) {
    std::string name = wanted;
    while (!uses.try_emplace(name, 1).second)
      name = formatv("{0}_{1}", wanted, ++uses[wanted]);
    return name;
  }

private:
  llvm::StringMap<unsigned> uses;
};

struct ScopeContents {
  std::vector<Value> cells;
  std::vector<uint32_t> children;
  std::vector<PartId> parts;
  /// The values that enter and leave, at last in the order of the module's ports.
  llvm::SetVector<Value> inputs;
  llvm::SetVector<Value> outputs;
  std::optional<unsigned> module;
};

/// All that two modules must share to be one: everything but the drawn parts and their references.
std::string fingerprint(const Module &module) {
  std::string text = module.name;
  auto add = [&](uint64_t word) {
    text.append(reinterpret_cast<const char *>(&word), sizeof word);
  };
  for (const ModulePort &port : module.ports) {
    text += port.name;
    add(port.value);
  }
  for (const Cell &cell : module.cells) {
    add(uint64_t(cell.op) | cell.width << 8 | int(cell.trigger) << 16 | cell.operands.size() << 24);
    add(cell.parameter);
    llvm::for_each(cell.operands, add);
  }
  for (const Memory &memory : module.memories)
    add(reinterpret_cast<uintptr_t>(memory.image.get()));
  return text;
}

class Unflattener {
public:
  Unflattener(Design &design, function_ref<LocalName(Value, uint32_t)> nameOf)
      : design(design), flat(std::move(design.top())), nameOf(nameOf), scopes(flat.scopes.size()) {
    design.modules.clear();
  }

  void run(ArrayRef<uint32_t> partScopes) {
    for (PartId part = 1; part <= partScopes.size(); ++part)
      scopes[partScopes[part - 1]].parts.push_back(part);
    for (Value value = 0; value < flat.cells.size(); ++value)
      addCell(value);
    for (const ModulePort &port : flat.ports)
      route(port.value, 0);
    for (uint32_t scope = 1; scope < scopes.size(); ++scope)
      scopes[flat.scopes[scope].parent].children.push_back(scope);
    moduleNames.claim(flat.name);
    addModule(0);
  }

private:
  void addCell(Value value) {
    const Cell &cell = flat[value];
    if (cell.op == Op::Constant)
      return;
    scopes[cell.scope].cells.push_back(value);
    for (Value operand : cell.operands)
      route(operand, cell.scope);
    for (uint32_t scope = cell.scope; scope && nameOf(value, scope).exported;
         scope = flat.scopes[scope].parent)
      scopes[scope].outputs.insert(value);
  }

  void route(Value value, uint32_t reader) {
    if (flat[value].op == Op::Constant)
      return;
    const uint32_t common = commonScope(flat, flat[value].scope, reader);
    for (uint32_t scope = flat[value].scope; scope != common; scope = flat.scopes[scope].parent)
      scopes[scope].outputs.insert(value);
    for (uint32_t scope = reader; scope != common; scope = flat.scopes[scope].parent)
      scopes[scope].inputs.insert(value);
  }

  /// Orders the values by name, and returns the names.
  std::vector<std::string> sortPorts(llvm::SetVector<Value> &values, uint32_t scope,
                                     StringRef unnamed) {
    std::vector<std::pair<std::string, Value>> ports;
    for (Value value : values.takeVector()) {
      const std::string name = nameOf(value, scope).text;
      ports.emplace_back(name.empty() ? unnamed.str() : name, value);
    }
    llvm::stable_sort(ports, [](const auto &a, const auto &b) {
      return StringRef(a.first).compare_numeric(b.first) < 0;
    });
    std::vector<std::string> names;
    for (auto &[name, value] : ports) {
      values.insert(value);
      names.push_back(std::move(name));
    }
    return names;
  }

  void addModule(uint32_t scope) {
    for (uint32_t child : scopes[scope].children)
      addModule(child);
    Module module{.name = scope ? flat.scopes[scope].module : flat.name};
    ModuleFiller(*this, scope, module).run();
    if (!scope) {
      design.modules.push_back(std::move(module));
      return;
    }
    if (module.cells.empty()) {
      llvm::append_range(scopes[flat.scopes[scope].parent].parts, module.parts);
      return;
    }
    const auto [entry, isNew] = known.try_emplace(fingerprint(module), design.modules.size());
    scopes[scope].module = entry->second;
    if (isNew) {
      module.name = moduleNames.claim(module.name);
      design.modules.push_back(std::move(module));
    }
  }

  /// Numbers cells as it meets them from the ports, so that equal copies come out equal.
  class ModuleFiller {
  public:
    ModuleFiller(Unflattener &owner, uint32_t scope, Module &module)
        : owner(owner), flat(owner.flat), scope(scope), contents(owner.scopes[scope]),
          module(module), builder(module) {}

    void run() {
      if (scope)
        addSheetPorts();
      else
        addTopPorts();
      for (uint32_t child : contents.children)
        addInstance(child);
      fillOperands();
      for (Value value : contents.cells) {
        local(value);
        fillOperands();
      }
      module.parts = contents.parts;
    }

  private:
    void addTopPorts() {
      for (const ModulePort &port : flat.ports)
        module.ports.push_back({port, local(port.value)});
    }

    void addSheetPorts() {
      NameClaims names;
      const std::vector<std::string> inputs = owner.sortPorts(contents.inputs, scope, "in");
      for (size_t index = 0; index < inputs.size(); ++index) {
        const Value value = contents.inputs[index];
        locals[value] =
            builder.input({.name = names.claim(inputs[index]), .width = flat[value].width});
      }
      const std::vector<std::string> outputs = owner.sortPorts(contents.outputs, scope, "out");
      for (size_t index = 0; index < outputs.size(); ++index) {
        const bool isShared = llvm::is_contained(inputs, outputs[index]);
        builder.output({.name = names.claim(outputs[index] + (isShared ? "_out" : ""))},
                       local(contents.outputs[index]));
      }
    }

    void addInstance(uint32_t child) {
      const ScopeContents &inner = owner.scopes[child];
      if (!inner.module)
        return;
      SmallVector<Value> arguments;
      for (Value value : inner.inputs)
        arguments.push_back(local(value));
      const Value instance = builder.instance(*inner.module, arguments, flat.scopes[child].name);
      unsigned port = inner.inputs.size();
      for (Value value : inner.outputs) {
        Cell &cell = module[local(value)];
        cell.op = Op::InstanceOutput;
        cell.parameter = port++;
        cell.operands = {instance};
      }
    }

    /// A value from a child starts as an empty cell, which addInstance() completes.
    Value local(Value value) {
      if (const auto found = locals.find(value); found != locals.end())
        return found->second;
      Cell cell = flat[value];
      if (cell.op == Op::Constant)
        return builder.constant(cell.parameter, cell.width);
      if (cell.scope == scope)
        unfilled.push_back(module.cells.size());
      else
        cell = {.width = cell.width};
      if (usesMemory(cell.op)) {
        const auto [entry, isNew] = memories.try_emplace(cell.parameter, module.memories.size());
        if (isNew)
          module.memories.push_back(flat.memories[cell.parameter]);
        cell.parameter = entry->second;
      }
      if (cell.op == Op::Wire || cell.op == Op::Constant)
        cell.name = owner.nameOf(value, scope).text;
      cell.scope = 0;
      return locals[value] = builder.add(std::move(cell));
    }

    void fillOperands() {
      for (size_t next = 0; next < unfilled.size(); ++next) {
        SmallVector<Value, 4> operands = module[unfilled[next]].operands;
        for (Value &operand : operands)
          operand = local(operand);
        module[unfilled[next]].operands = std::move(operands);
      }
      unfilled.clear();
    }

    Unflattener &owner;
    const Module &flat;
    uint32_t scope;
    ScopeContents &contents;
    Module &module;
    Builder builder;
    llvm::DenseMap<Value, Value> locals;
    llvm::DenseMap<uint64_t, uint64_t> memories;
    /// Cells whose operands are still numbered as in the flat module.
    std::vector<Value> unfilled;
  };

  Design &design;
  const Module flat;
  function_ref<LocalName(Value, uint32_t)> nameOf;
  std::vector<ScopeContents> scopes;
  llvm::StringMap<unsigned> known;
  NameClaims moduleNames;
};

} // namespace

Design unflatten(Design flat, ArrayRef<uint32_t> partScopes,
                 function_ref<LocalName(Value, uint32_t scope)> nameOf) {
  Unflattener(flat, nameOf).run(partScopes);
  return flat;
}

} // namespace gatec
