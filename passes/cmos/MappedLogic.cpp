#include "passes/cmos/MappedLogic.h"

namespace gatec {

static SwitchFormula joinFormulas(SwitchFormula::Kind kind, ArrayRef<SwitchFormula> parts) {
  if (parts.size() == 1)
    return parts.front();
  SwitchFormula whole{kind};
  for (const SwitchFormula &part : parts)
    llvm::append_range(whole.parts, part.kind == kind ? ArrayRef(part.parts) : ArrayRef(part));
  return whole;
}

SwitchFormula switchOn(Net gate) { return {SwitchFormula::Kind::Switch, gate}; }

SwitchFormula inSeries(ArrayRef<SwitchFormula> parts) {
  return joinFormulas(SwitchFormula::Kind::Series, parts);
}

SwitchFormula inParallel(ArrayRef<SwitchFormula> parts) {
  return joinFormulas(SwitchFormula::Kind::Parallel, parts);
}

size_t MappedLogic::transistorCount() const {
  size_t count = 0;
  for (const MappedStage &stage : stages)
    count += stage.pullDown.size() + stage.pullUp.size();
  return count;
}

std::vector<Net> MappedLogic::addTo(TransistorNetwork &network, ArrayRef<Net> sources) const {
  std::vector<Net> nets{kGround, kSupply};
  llvm::append_range(nets, sources);
  while (nets.size() < netCount)
    nets.push_back(network.addNet());
  auto add = [&](Device::Kind kind, ArrayRef<MappedSwitch> switches) {
    for (const MappedSwitch &part : switches)
      network.devices.push_back({kind, nets[part.gate], nets[part.drain], nets[part.source]});
  };
  for (const MappedStage &stage : stages) {
    add(Device::Kind::Pmos, stage.pullUp);
    add(Device::Kind::Nmos, stage.pullDown);
  }
  return nets;
}

Bits MappedLogic::addTo(LogicGraph &graph, const Bits &sources) const {
  std::vector<SmallVector<MappedSwitch, 2>> below(netCount);
  for (const MappedStage &stage : stages)
    for (const MappedSwitch &part : stage.pullDown)
      below[part.drain].push_back(part);

  Bits values{Signal::constant(false), Signal::constant(true)};
  llvm::append_range(values, sources);
  values.resize(netCount);
  // Whether a net has a path to ground. The recursion is as deep as the transistors in series.
  auto isGrounded = [&](Net net, const auto &self) -> Signal {
    Signal any = Signal::constant(net == kGround);
    for (const MappedSwitch &part : below[net])
      any = graph.addOr(any, graph.addAnd(values[part.gate], self(part.source, self)));
    return any;
  };
  for (const MappedStage &stage : stages)
    values[stage.output] = ~isGrounded(stage.output, isGrounded);

  Bits result;
  for (const Net sink : sinks)
    result.push_back(values[sink]);
  for (const uint32_t index : invertedSinks)
    result[index] = ~result[index];
  return result;
}

} // namespace gatec
