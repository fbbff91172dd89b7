#include "backends/bom/Measures.h"

namespace gatec::bom {
namespace {

/// A loop of gates is followed once round.
unsigned logicDepth(const discrete::Circuit &circuit) {
  const std::vector<discrete::Block> &blocks = circuit.blocks;
  std::vector<int> driver(circuit.network.netNames.size(), -1);
  for (size_t index = 0; index < blocks.size(); ++index)
    for (Net net : blocks[index].outputs)
      driver[net] = blocks[index].stores ? -1 : index;

  std::vector<unsigned> depths(blocks.size());
  std::vector<bool> entered(blocks.size());
  std::vector<std::pair<int, bool>> pending;
  for (size_t index = 0; index < blocks.size(); ++index)
    if (!blocks[index].stores)
      pending.emplace_back(index, false);
  unsigned deepest = 0;
  while (!pending.empty()) {
    const auto [index, isReady] = pending.back();
    pending.pop_back();
    if (isReady) {
      unsigned before = 0;
      for (Net net : blocks[index].inputs)
        before = std::max(before, driver[net] < 0 ? 0 : depths[driver[net]]);
      deepest = std::max(deepest, depths[index] = before + 1);
    } else if (!entered[index]) {
      entered[index] = true;
      pending.emplace_back(index, true);
      for (Net net : blocks[index].inputs)
        if (driver[net] >= 0)
          pending.emplace_back(driver[net], false);
    }
  }
  return deepest;
}

unsigned worstFanOut(const discrete::Circuit &circuit) {
  std::vector<unsigned> loads(circuit.network.netNames.size());
  unsigned worst = 0;
  for (const discrete::Block &block : circuit.blocks)
    for (Net net : block.inputs)
      if (net > kSupply)
        worst = std::max(worst, ++loads[net]);
  return worst;
}

} // namespace

Measures measure(const discrete::Circuit &circuit) {
  const TransistorNetwork &network = circuit.network;
  Measures result{.nmos = network.count(Device::Kind::Nmos),
                  .pmos = network.count(Device::Kind::Pmos),
                  .bipolar = network.count(Device::Kind::Npn) + network.count(Device::Kind::Pnp),
                  .resistors = network.count(Device::Kind::Resistor),
                  .packages = circuit.packages.size(),
                  .depth = logicDepth(circuit),
                  .fanOut = worstFanOut(circuit)};
  result.joints = 2 * network.devices.size() + result.transistors();
  for (const discrete::Package &package : circuit.packages)
    result.joints += package.pins.size();
  std::vector<size_t> inGroup(circuit.groups.size());
  for (const discrete::Block &block : circuit.blocks) {
    size_t transistors = 0;
    for (const discrete::Block::Driver &driver : block.drivers)
      for (uint32_t device : driver.devices)
        transistors += network.devices[device].isTransistor();
    result.storedBits += block.stores;
    ++result.byKind[block.kind].count;
    result.byKind[block.kind].transistors += transistors;
    inGroup[block.group] += transistors;
  }
  for (size_t index = inGroup.size(); index--;) {
    const discrete::Group &group = circuit.groups[index];
    ++result.bySubcircuit[group.circuit].count;
    result.bySubcircuit[group.circuit].transistors += inGroup[index];
    inGroup[group.parent] += inGroup[index];
  }
  return result;
}

} // namespace gatec::bom
