#include "tests/passes/discrete/SwitchSimulator.h"

#include <random>

namespace gatec::test::building {

SwitchSimulator::SwitchSimulator(const discrete::Circuit &circuit, unsigned seed)
    : network(circuit.network), levels(network.netNames.size()), pulledUp(levels.size()),
      isInput(levels.size()), reach(levels.size()) {
  std::mt19937 random(seed);
  std::map<Net, Net> feeds;
  for (const Device &device : network.devices)
    if (device.kind == Device::Kind::Resistor && device.gate == device.drain)
      feeds[device.drain] = device.source;
    else if (device.kind == Device::Kind::Resistor)
      pulledUp[device.drain] = true;
  llvm::erase_if(network.devices, [](const Device &device) { return !device.isTransistor(); });
  for (Device &device : network.devices)
    device.gate = feeds.count(device.gate) ? feeds[device.gate] : device.gate;
  stages = network.stages();
  for (Net net = 0; net < levels.size(); ++net)
    levels[net] = net <= kSupply ? net == kSupply : random() & 1;
  isInput[kGround] = isInput[kSupply] = true;
  for (const TransistorPort &port : network.ports)
    for (Net net : port.nets)
      isInput[net] = isInput[net] || port.isInput();
}

void SwitchSimulator::set(unsigned port, uint64_t value) {
  for (unsigned bit = 0; Net net : network.ports[port].nets)
    levels[net] = value >> bit++ & 1;
}

Word SwitchSimulator::get(unsigned port) const {
  Word word;
  for (uint64_t bit = 1; Net net : network.ports[port].nets) {
    if (!isInput[net] && !reach[net] && !pulledUp[net])
      word.floating = word.undefined |= bit;
    else if (levels[net])
      word.value |= bit;
    bit <<= 1;
  }
  return word;
}

void SwitchSimulator::solve(const Stage &stage) {
  constexpr uint8_t kFed = 4; // Current from the supply gets here, perhaps through body diodes.
  for (uint32_t index : stage)
    for (Net end : {network.devices[index].drain, network.devices[index].source})
      reach[end] = end == kGround ? Low : end == kSupply ? High | kFed : 0;
  for (bool changed = true; changed;) {
    changed = false;
    auto pass = [&](Net from, Net to, uint8_t what) {
      what &= reach[from];
      shorted |= to == kGround && (what & kFed);
      if (to > kSupply && what & ~reach[to]) {
        reach[to] |= what;
        changed = true;
      }
    };
    for (uint32_t index : stage) {
      const Device &device = network.devices[index];
      const bool isP = device.kind == Device::Kind::Pmos;
      pass(isP ? device.drain : device.source, isP ? device.source : device.drain, kFed);
      if (levels[device.gate] != isP) {
        pass(device.source, device.drain, kFed | (isP ? High : Low));
        pass(device.drain, device.source, kFed | (isP ? High : Low));
      }
    }
  }
  for (uint32_t index : stage)
    reach[network.devices[index].drain] &= Low | High;
}

bool SwitchSimulator::step() {
  shorted = false;
  for (const Stage &stage : stages)
    solve(stage);
  std::vector<bool> next = levels;
  for (const Device &device : network.devices)
    if (reach[device.drain] || pulledUp[device.drain])
      next[device.drain] = !(reach[device.drain] & Low);
  return std::exchange(levels, next) != next;
}

std::string SwitchSimulator::settle() {
  constexpr unsigned kMostSteps = 2000;
  for (unsigned steps = 0; step(); ++steps)
    if (steps == kMostSteps)
      return "it oscillates";
  if (shorted)
    return "current runs from rail to rail";
  for (const Device &device : network.devices)
    if (!isInput[device.gate] && !reach[device.gate] && !pulledUp[device.gate])
      return "a gate floats";
  return "";
}

} // namespace gatec::test::building
