#include "passes/recover/StaticGates.h"

#include <llvm/ADT/SetVector.h>

namespace gatec::recover {
namespace {

/// Weaker than any other transistor, and stronger than any resistor.
constexpr double kKeeperOhms = 0.5;

class GateFinder {
public:
  explicit GateFinder(Surroundings &surroundings)
      : surroundings(surroundings), circuit(surroundings.circuit),
        devices(circuit.network.devices) {}

  StaticGates run() {
    std::vector<StagePlan> candidates;
    for (Net net = kSupply + 1; net < circuit.nets.size(); ++net)
      if (std::optional<StagePlan> gate = gateAt(net))
        candidates.push_back(std::move(*gate));
    traceInverters();
    for (StagePlan &gate : candidates) {
      if (isKeeper(gate))
        for (uint32_t device : gate.devices)
          surroundings.ohms[device] = kKeeperOhms;
      else if (!feedsDevices(gate) || isComplementary(gate))
        result.gates.push_back(std::move(gate));
    }
    return std::move(result);
  }

private:
  bool isInside(Net net, Device::Kind kind) const {
    return !isRail(net) && circuit.nets[net].drivers.empty() &&
           llvm::all_of(surroundings.channels[net],
                        [&](uint32_t index) { return devices[index].kind == kind; });
  }

  /// Adds the transistors behind `first` if they lead to their own rail and nowhere else.
  bool addBranch(Net output, uint32_t first, llvm::SetVector<uint32_t> &members, StagePlan &gate) {
    const Device::Kind kind = devices[first].kind;
    const Net rail = kind == Device::Kind::Nmos ? kGround : kSupply;
    llvm::SetVector<uint32_t> branch;
    llvm::SetVector<Net> inside;
    std::vector<uint32_t> feedback;
    bool reachesRail = false;
    branch.insert(first);
    for (size_t next = 0; next < branch.size(); ++next)
      for (Net end : {devices[branch[next]].drain, devices[branch[next]].source}) {
        if (end == rail)
          reachesRail = true;
        else if (next && isRail(end) && devices[branch[next]].gate == output)
          feedback.push_back(branch[next]);
        else if (end != output && !isInside(end, kind))
          return false;
        else if (end != output && inside.insert(end))
          branch.insert(surroundings.channels[end].begin(), surroundings.channels[end].end());
      }
    if (!reachesRail)
      return false;
    branch.set_subtract(feedback);
    members.set_union(branch);
    llvm::append_range(gate.nets, inside);
    llvm::append_range(result.hysteresis, feedback);
    return true;
  }

  std::optional<StagePlan> gateAt(Net output) {
    if (!circuit.nets[output].drivers.empty() || isInside(output, Device::Kind::Nmos) ||
        isInside(output, Device::Kind::Pmos))
      return std::nullopt;
    StagePlan gate{{output}};
    llvm::SetVector<uint32_t> members;
    bool pulled[2] = {};
    for (uint32_t index : surroundings.channels[output]) {
      const Device &device = devices[index];
      const bool isMos = device.kind == Device::Kind::Nmos || device.kind == Device::Kind::Pmos;
      if (members.contains(index) || (isMos && addBranch(output, index, members, gate)))
        pulled[device.kind == Device::Kind::Pmos] = true;
      else if (device.isTransistor() && isRail(otherEnd(device, output)))
        return std::nullopt;
    }
    if (!pulled[false] || !pulled[true])
      return std::nullopt;
    gate.devices = members.takeVector();
    llvm::sort(gate.devices);
    if (gate.devices.size() == 2 && devices[gate.devices[0]].gate == devices[gate.devices[1]].gate)
      inverterInputs[output] = devices[gate.devices[0]].gate;
    return gate;
  }

  void traceInverters() {
    constexpr unsigned kLongestChain = 16;
    for (const auto &inverter : inverterInputs) {
      Surroundings::Ancestry found{inverter.first, 0};
      for (; found.depth < kLongestChain && inverterInputs.count(found.root); ++found.depth)
        found.root = inverterInputs.lookup(found.root);
      if (found.depth < kLongestChain)
        surroundings.ancestry[inverter.first] = found;
    }
  }

  /// Whether any device but the gate's own has a channel on its output.
  bool feedsDevices(const StagePlan &gate) const {
    return llvm::any_of(surroundings.channels[gate.nets.front()], [&](uint32_t index) {
      return !std::binary_search(gate.devices.begin(), gate.devices.end(), index);
    });
  }

  bool isKeeper(const StagePlan &gate) const {
    const Net output = gate.nets.front();
    return inverterInputs.lookup(inverterInputs.lookup(output)) == output && feedsDevices(gate);
  }

  bool isComplementary(const StagePlan &gate) const {
    Conduction conduction(surroundings, gate);
    const Pulls pulls = conduction.pulls(gate.nets.front());
    return pulls.high == conduction.formulas.negation(pulls.low);
  }

  Surroundings &surroundings;
  const MixedCircuit &circuit;
  ArrayRef<Device> devices;
  llvm::DenseMap<Net, Net> inverterInputs;
  StaticGates result;
};

} // namespace

StaticGates findStaticGates(Surroundings &surroundings) { return GateFinder(surroundings).run(); }

} // namespace gatec::recover
