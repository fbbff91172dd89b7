#include "passes/discrete/Drawn.h"

#include "passes/discrete/Devices.h"
#include "passes/discrete/SeriesParallel.h"

#include <llvm/ADT/SetVector.h>

namespace gatec::discrete {
namespace {

bool pullsDown(const Device &device) {
  return device.kind == Device::Kind::Nmos || device.kind == Device::Kind::Npn;
}

SwitchFormula formulaOfBranch(const Branch &branch) {
  if (branch.kind == Branch::Kind::Element)
    return switchOn(branch.element);
  std::vector<SwitchFormula> parts;
  for (const Branch &part : branch.parts)
    parts.push_back(formulaOfBranch(part));
  return branch.kind == Branch::Kind::Series ? inSeries(parts) : inParallel(parts);
}

std::string drawnKind(const TransistorNetwork &network, const Stage &stage) {
  constexpr size_t kLargestNamedStage = 64;
  std::vector<Branch> branches;
  for (uint32_t index : stage)
    if (const Device &device = network.devices[index]; pullsDown(device))
      branches.push_back({device.drain, device.source, device.gate});
  const bool hasPullUp = branches.size() < stage.size();
  if (stage.size() <= kLargestNamedStage)
    joinBranches(branches, kSupply, kGround);
  if (branches.size() != 1 || branches.front().bottom != kGround)
    return "other";
  return stageKind(formulaOfBranch(branches.front())) + (hasPullUp ? "" : ", pull-down only");
}

Block describeStage(const TransistorNetwork &network, const Stage &stage) {
  llvm::SetVector<Net> inputs;
  llvm::SetVector<Net> outputs;
  for (uint32_t index : stage) {
    const Device &device = network.devices[index];
    inputs.insert(device.gate);
    for (Net end : {device.drain, device.source})
      if (end > kSupply)
        outputs.insert(end);
  }
  return {drawnKind(network, stage), 0, false, inputs.takeVector(), outputs.takeVector(),
          {{kGround, stage}}};
}

} // namespace

Circuit describeDrawnDevices(TransistorNetwork network, std::vector<Group> groups,
                             function_ref<unsigned(const Device &)> groupOf) {
  // Resistors would join every gate of a resistor-transistor board into one stage.
  const auto passive = std::stable_partition(network.devices.begin(), network.devices.end(),
                                             std::mem_fn(&Device::isTransistor));
  const TransistorNetwork active{"", network.netNames, {network.devices.begin(), passive}};
  Circuit circuit{.groups = std::move(groups)};
  for (const Stage &stage : active.stages()) {
    circuit.blocks.push_back(describeStage(active, stage));
    circuit.blocks.back().group = groupOf(active.devices[stage.front()]);
  }
  circuit.network = std::move(network);
  return circuit;
}

} // namespace gatec::discrete
