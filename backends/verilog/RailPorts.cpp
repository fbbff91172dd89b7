#include "backends/verilog/RailPorts.h"

#include "backends/verilog/Editor.h"
#include "backends/verilog/SharedRails.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ResolveValues.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace gatec::verilog {
namespace {

class RailNarrower {
public:
  explicit RailNarrower(Design &design) : design(design), instances(findPlacements(design)) {}

  bool run() {
    bool changed = false;
    for (unsigned index = 0; index + 1 < design.modules.size(); ++index)
      for (unsigned argument = 0; ModulePort & port : design.modules[index].ports) {
        if (port.rail != Rail::Data && port.isOutput())
          changed |= narrowOutput(design.modules[index], port);
        else if (port.rail != Rail::Data)
          changed |= defaultOutside(index, port, argument) ||
                     (port.width > 1 && narrowInput(index, port, argument));
        argument += port.isInput();
      }
    for (Module &module : design.modules)
      followNarrowedOutputs(module);
    return changed;
  }

private:
  /// Also sees that a choice between repeated bits is one.
  static Value soleBit(Editor &edit, Value value) {
    if (!edit.is(value, Op::Mux) || edit.width(value) == 1)
      return edit.repeatedBit(value);
    SmallVector<Value, 4> operands = edit.module[value].operands;
    for (Value &arm : llvm::drop_begin(operands))
      if (arm = edit.repeatedBit(arm); arm == kNoValue)
        return kNoValue;
    return edit.make(Op::Mux, 1, operands);
  }

  bool narrowOutput(Module &module, ModulePort &port) {
    Editor edit(module);
    const Value bit = soleBit(edit, port.value);
    const bool inverts = port.rail == Rail::Floating && !isEnablePort(port);
    if (bit == kNoValue || (port.width == 1 && !inverts))
      return false;
    port.width = 1;
    port.value = inverts ? edit.bitNot(bit) : bit;
    if (inverts)
      port.name = module.ports[port.owner].name + " oe";
    narrowed.insert(&port);
    return true;
  }

  void followNarrowedOutputs(Module &module) {
    Editor edit(module);
    edit.forEachCell([&](Value value, const Cell &cell) {
      if (cell.op != Op::InstanceOutput)
        return;
      const ModulePort &port =
          design.modules[module[cell.operands[0]].parameter].ports[cell.parameter];
      if (!narrowed.contains(&port))
        return;
      const Value bit = edit.instanceOutput(cell.operands[0], cell.parameter, 1);
      edit.replace(value,
                   edit.repeat(port.rail == Rail::Floating ? edit.bitNot(bit) : bit, cell.width));
    });
  }

  /// The gates that give an input a default, as `a & ~rail` or `a | rail`, if nothing else reads
  /// the rail. Each comes with the operand that is the rail or its inverse.
  static SmallVector<std::pair<Value, Value>> defaultingGates(const Module &module, Value data,
                                                              Value rail) {
    const Readers readers(module);
    const ArrayRef<Value> direct = readers.of(rail);
    const bool inverted = direct.size() == 1 && module[direct.front()].op == Op::Not;
    const Value mask = inverted ? direct.front() : rail;
    SmallVector<std::pair<Value, Value>> gates;
    for (Value gate : readers.of(mask)) {
      if (module[gate].op != (inverted ? Op::And : Op::Or) ||
          !llvm::is_contained(module[gate].operands, data))
        return {};
      gates.emplace_back(gate, mask);
    }
    auto shows = [&](const ModulePort &port) {
      return port.isOutput() && (port.value == rail || port.value == mask);
    };
    return llvm::any_of(module.ports, shows) ? decltype(gates)() : gates;
  }

  /// A pin that is left open, and acts as 0 or 1, is better tied off by whoever leaves it open.
  bool defaultOutside(unsigned index, const ModulePort &rail, unsigned argument) {
    Module &module = design.modules[index];
    const auto gates = defaultingGates(module, module.ports[rail.owner].value, rail.value);
    const auto railsOfOwner = llvm::count_if(module.ports, [&](const ModulePort &port) {
      return port.rail != Rail::Data && port.owner == rail.owner;
    });
    if (gates.empty() || railsOfOwner > 1)
      return false;
    const bool toZero = module[gates.front().first].op == Op::And;
    for (auto [gate, mask] : gates) {
      const Value neutral = Builder(module).constant(toZero ? ~uint64_t{0} : 0, rail.width);
      std::replace(module[gate].operands.begin(), module[gate].operands.end(), mask, neutral);
    }
    const size_t dataArgument = argumentPosition(module, rail.owner);
    for (const auto &[parent, instance, outputs] : instances[index]) {
      Editor edit(*parent);
      const Value data = (*parent)[instance].operands[dataArgument];
      const Value open = (*parent)[instance].operands[argument];
      const Value tied = toZero ? edit.bitAnd({data, edit.bitNot(open)}) : edit.bitOr({data, open});
      (*parent)[instance].operands[dataArgument] = tied;
    }
    return true;
  }

  bool narrowInput(unsigned index, ModulePort &port, unsigned argument) {
    SmallVector<Value> bits;
    for (const auto &[parent, instance, outputs] : instances[index]) {
      Editor edit(*parent);
      bits.push_back(soleBit(edit, (*parent)[instance].operands[argument]));
    }
    if (llvm::is_contained(bits, kNoValue))
      return false;
    for (auto [site, bit] : llvm::zip(instances[index], bits))
      (*site.parent)[site.instance].operands[argument] = bit;
    Editor edit(design.modules[index]);
    const Value wide = port.value;
    port.value = edit.make(Op::Input, 1, {}, edit.module[wide].parameter);
    edit.replace(wide, edit.repeat(port.value, std::exchange(port.width, 1)));
    return true;
  }

  Design &design;
  std::vector<std::vector<Placement>> instances;
  llvm::SmallPtrSet<const ModulePort *, 8> narrowed;
};

/// Where `enable` is 1, a choice that it makes has one outcome.
Value whileEnabled(const Editor &edit, Value enable, Value data) {
  const Cell &cell = edit.module[data];
  const bool decides = cell.op == Op::Mux && cell.operands[0] == enable && cell.name.empty();
  return decides ? cell.operands[2] : data;
}

} // namespace

Design narrowRailPorts(Design design) {
  // Each pass carries a narrow rail through one more port.
  constexpr unsigned kMostPasses = 16;
  for (unsigned pass = 0; pass < kMostPasses; ++pass) {
    if (!RailNarrower(design).run() && !shareRailPorts(design))
      break;
    design = simplify(std::move(design), true);
  }
  return design;
}

bool isEnablePort(const ModulePort &port) {
  return port.rail == Rail::Floating && StringRef(port.name).endswith(" oe");
}

static bool anyInnerRail(const Design &design, function_ref<bool(const ModulePort &)> test) {
  return llvm::any_of(ArrayRef<Module>(design.modules).drop_back(), [&](const Module &module) {
    return llvm::any_of(module.ports, [&](const ModulePort &port) {
      return port.rail != Rail::Data && test(port);
    });
  });
}

bool hasRailPorts(const Design &design) {
  return anyInnerRail(design, [](const ModulePort &) { return true; });
}

bool showsUndefinedBits(const Design &design) {
  return anyInnerRail(design, [](const ModulePort &port) { return port.rail == Rail::Undefined; });
}

void floatOutputPins(Module &top) {
  constexpr size_t kMostRunsWrittenOut = 4;
  Editor edit(top);
  for (; !top.ports.empty() && top.ports.back().rail == Rail::Floating; top.ports.pop_back()) {
    Value &pin = top.ports[top.ports.back().owner].value;
    const Value mask = top.ports.back().value;
    const SmallVector<BitRun, 4> runs = edit.runsOf(mask);
    if (runs.size() > kMostRunsWrittenOut && !edit.is(mask, Op::Concat) && !top.constant(mask) &&
        !top.constant(pin)) {
      pin = edit.triState(edit.invert(mask), pin);
      continue;
    }
    SmallVector<Value, 4> pieces;
    for (const BitRun &floats : runs) {
      const Value data = edit.bits(pin, floats.low, floats.width);
      const Value enable = edit.invert(floats.bit);
      if (top.constant(enable))
        pieces.push_back(edit.isZero(enable) ? edit.floating(floats.width) : data);
      else
        pieces.push_back(edit.triState(enable, whileEnabled(edit, enable, data)));
    }
    pin = edit.concat(pieces);
  }
}

} // namespace gatec::verilog
