#include "backends/verilog/SharedRails.h"

#include "backends/verilog/Editor.h"
#include "backends/verilog/RailPorts.h"

namespace gatec::verilog {
namespace {

/// The rails of "W0" and "W1" become that of "W", and those of "A" and "B" that of "out".
void nameForBoth(ModulePort &kept, const ModulePort &dropped) {
  if (kept.owner == dropped.owner)
    return;
  const auto [stem, ending] = StringRef(kept.name).rsplit(' ');
  const auto differs =
      std::mismatch(stem.begin(), stem.end(), dropped.name.begin(), dropped.name.end()).first;
  const StringRef common = stem.take_front(differs - stem.begin()).rtrim(" _");
  kept.name = ((!common.empty() ? common : kept.isInput() ? "in" : "out") + " " + ending).str();
}

class RailSharer {
public:
  RailSharer(Module &module, ArrayRef<Placement> placements)
      : module(module), placements(placements) {}

  bool run() {
    // An enable reads better than a mask, so it gets the first chance to stay.
    for (const bool enables : {true, false})
      for (unsigned number = 0, argument = 0; number < module.ports.size(); ++number) {
        const ModulePort &port = module.ports[number];
        if (port.rail != Rail::Data && isEnablePort(port) == enables)
          port.isInput() ? shareInput(number, argument) : shareOutput(number);
        argument += port.isInput();
      }
    if (!standIns.empty())
      llvm::for_each(placements, [&](const Placement &placement) { followOutputs(placement); });
    return changed || !standIns.empty();
  }

private:
  void shareInput(unsigned number, unsigned argument) {
    // For each copy, the constant that it is given or else the cell.
    std::vector<std::pair<bool, uint64_t>> given;
    for (const auto &[parent, instance, outputs] : placements) {
      const Value value = (*parent)[instance].operands[argument];
      given.emplace_back(parent->constant(value).has_value(),
                         parent->constant(value).value_or(value));
    }
    const ModulePort &port = module.ports[number];
    Editor edit(module);
    Value standIn = kNoValue;
    if (!given.empty() && given.front().first && llvm::all_equal(given)) {
      standIn = edit.constant(given.front().second, port.width);
    } else if (const auto [first, isNew] = inputs.try_emplace({port.width, given}, number);
               !isNew) {
      standIn = module.ports[first->second].value;
      nameForBoth(module.ports[first->second], port);
    } else {
      return;
    }
    const Value unread = edit.add(module[port.value]);
    edit.replace(std::exchange(module.ports[number].value, unread), standIn);
    changed = true;
  }

  /// A constant, or another port.
  struct StandIn {
    std::optional<uint64_t> constant;
    unsigned port = 0;
    bool inverted = false;
  };

  void shareOutput(unsigned number) {
    const ModulePort &port = module.ports[number];
    const bool inverted = module[port.value].op == Op::Not;
    const Value plain = inverted ? module[port.value].operands[0] : port.value;
    if (module.constant(plain)) {
      standIns[number] = {module.constant(port.value)};
    } else if (const auto [first, isNew] = shown.try_emplace(plain, number); !isNew) {
      ModulePort &kept = module.ports[first->second];
      standIns[number] = {std::nullopt, first->second, kept.value != port.value};
      nameForBoth(kept, port);
    }
  }

  void followOutputs(const Placement &placement) {
    Editor edit(*placement.parent);
    for (Value value : placement.outputs) {
      const Cell cell = edit.module[value];
      const auto found = standIns.find(cell.parameter);
      if (found == standIns.end())
        continue;
      const auto &[constant, port, inverted] = found->second;
      const Value same = constant ? edit.constant(*constant, cell.width)
                                  : edit.instanceOutput(placement.instance, port, cell.width);
      edit.replace(value, inverted ? edit.bitNot(same) : same);
    }
  }

  Module &module;
  ArrayRef<Placement> placements;
  std::map<std::pair<unsigned, std::vector<std::pair<bool, uint64_t>>>, unsigned> inputs;
  std::map<Value, unsigned> shown;
  std::map<unsigned, StandIn> standIns;
  bool changed = false;
};

} // namespace

bool shareRailPorts(Design &design) {
  const std::vector<std::vector<Placement>> placements = findPlacements(design);
  bool changed = false;
  for (unsigned index = 0; index + 1 < design.modules.size(); ++index)
    changed |= RailSharer(design.modules[index], placements[index]).run();
  return changed;
}

} // namespace gatec::verilog
