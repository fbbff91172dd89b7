#include "passes/discrete/Devices.h"

#include "passes/discrete/Cells.h"

namespace gatec::discrete {
namespace {

/// Lays formulas out against one rail. The last part of a series is the one nearest to it.
class SwitchLayer {
public:
  SwitchLayer(TransistorNetwork &network, Net rail, ArrayRef<SwitchFormula> shareable)
      : network(network), rail(rail), shareable(shareable) {}

  std::vector<MappedSwitch> lay(const SwitchFormula &formula, Net output) {
    lay(formula, output, rail);
    return std::exchange(switches, {});
  }

private:
  void lay(const SwitchFormula &formula, Net drain, Net source) {
    if (formula.parts.empty())
      return switches.push_back({formula.gate, drain, source});
    if (formula.kind == SwitchFormula::Kind::Parallel) {
      for (const SwitchFormula &part : formula.parts)
        lay(part, drain, source);
      return;
    }
    for (size_t index = formula.parts.size(); --index > 0;)
      source = netAbove(formula.parts[index], source);
    lay(formula.parts.front(), drain, source);
  }

  Net netAbove(const SwitchFormula &part, Net source) {
    const auto *match = llvm::find(shareable, part);
    const std::pair key{match, source};
    if (match != shareable.end() && laid.count(key))
      return laid[key];
    const Net drain = network.addNet();
    lay(part, drain, source);
    return laid[key] = drain;
  }

  TransistorNetwork &network;
  Net rail;
  ArrayRef<SwitchFormula> shareable;
  std::map<std::pair<const SwitchFormula *, Net>, Net> laid;
  std::vector<MappedSwitch> switches;
};

class DeviceBuilder {
public:
  DeviceBuilder(const Technology &technology, Circuit &circuit)
      : technology(technology), circuit(circuit), network(circuit.network) {}

  void add(const Gate &gate) {
    Block block = describeGate(gate);
    StorageCell cell =
        gate.stores() ? expandStorageCell(gate, circuit.family, network) : StorageCell{{gate}};
    SwitchLayer down(network, kGround, cell.sharedDown);
    SwitchLayer up(network, kSupply, cell.sharedUp);
    for (Gate &stage : cell.stages) {
      if (stage.pullDown.empty() && stage.pullUp.empty())
        layOut(stage, down, up);
      block.drivers.push_back(addDevices(stage));
    }
    circuit.blocks.push_back(std::move(block));
  }

private:
  void layOut(Gate &stage, SwitchLayer &down, SwitchLayer &up) {
    SwitchFormula pullDown = stage.formula;
    SwitchFormula pullUp = dualOf(stage.formula);
    if (stage.kind == Gate::Kind::TriState) {
      pullDown = inSeries({switchOn(stage.control), pullDown});
      pullUp = inSeries({switchOn(stage.controlInverse), pullUp});
    } else if (seriesLength(pullDown) > technology.seriesDown ||
               seriesLength(pullUp) > technology.seriesUp) {
      fail("series-limit", {.sheet = network.name},
           "a flip-flop or latch needs more transistors in series than are allowed",
           {{"every cell fits with --series 4"}});
    }
    stage.pullDown = down.lay(pullDown, stage.output);
    if (technology.complementary)
      stage.pullUp = up.lay(pullUp, stage.output);
  }

  Block::Driver addDevices(const Gate &stage) {
    Block::Driver driver{stage.output};
    auto add = [&](Device::Kind kind, Net gate, Net drain, Net source) {
      driver.devices.push_back(network.devices.size());
      network.devices.push_back({kind, gate, drain, source});
    };
    if (!technology.complementary)
      add(Device::Kind::Resistor, kGround, stage.output, kSupply);
    for (const MappedSwitch &part : stage.pullUp)
      add(Device::Kind::Pmos, part.gate, part.drain, part.source);
    for (const MappedSwitch &part : stage.pullDown) {
      if (circuit.family != Family::Rtl) {
        add(Device::Kind::Nmos, part.gate, part.drain, part.source);
        continue;
      }
      const Net base = network.addNet();
      add(Device::Kind::Resistor, base, base, part.gate);
      add(Device::Kind::Npn, base, part.drain, part.source);
    }
    return driver;
  }

  const Technology &technology;
  Circuit &circuit;
  TransistorNetwork &network;
};

std::string cellKind(const Gate &gate) {
  const unsigned overrides = (gate.clear != kNoNet) + (gate.set != kNoNet);
  std::string kind = gate.kind == Gate::Kind::Latch ? "latch" : "flip-flop";
  if (overrides)
    kind += overrides == 1 ? ", reset" : ", set and reset";
  return gate.formula.parts.empty() ? kind : kind + ", gated input";
}

} // namespace

void buildFromDevices(GateNetwork gates, const Technology &technology, Circuit &circuit) {
  circuit.network = std::move(gates.shell);
  DeviceBuilder builder(technology, circuit);
  for (const Gate &gate : gates.gates)
    builder.add(gate);
}

Block describeGate(const Gate &gate) {
  Block block{"", gate.group, gate.stores(), gate.inputs(), gate.outputs()};
  switch (gate.kind) {
  case Gate::Kind::Stage: block.kind = stageKind(gate.formula); break;
  case Gate::Kind::Buffered: block.kind = stageKind(gate.formula).substr(1); break;
  case Gate::Kind::Xor: block.kind = "XOR2"; break;
  case Gate::Kind::TriState: block.kind = "tri-state driver"; break;
  default: block.kind = cellKind(gate);
  }
  return block;
}

std::string stageKind(const SwitchFormula &formula) {
  const size_t inputs = gatesOf(formula).size();
  const bool series = formula.kind == SwitchFormula::Kind::Series;
  if (inputs == 1)
    return "NOT";
  if (inputs == formula.parts.size())
    return formatv("{0}{1}", series ? "NAND" : "NOR", inputs);
  std::string sizes;
  for (const SwitchFormula &part : formula.parts) {
    const size_t size = gatesOf(part).size();
    if (size > 9 || size > std::max<size_t>(part.parts.size(), 1))
      return formatv("complex, {0} inputs", inputs);
    sizes += std::to_string(size);
  }
  llvm::sort(sizes, std::greater());
  return (series ? "OAI" : "AOI") + sizes;
}

} // namespace gatec::discrete
