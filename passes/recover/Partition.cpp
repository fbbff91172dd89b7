#include "passes/recover/Partition.h"

#include "passes/recover/StaticGates.h"

#include <llvm/ADT/IntEqClasses.h>

namespace gatec::recover {
namespace {

class Partitioner {
public:
  explicit Partitioner(Surroundings &surroundings)
      : surroundings(surroundings), circuit(surroundings.circuit), devices(circuit.network.devices),
        netDone(circuit.nets.size()), clusters(circuit.nets.size()), firmness(circuit.nets.size()),
        active(circuit.nets.size(), true) {
    netDone[kGround] = netDone[kSupply] = true;
  }

  Partition run() {
    clampBases();
    StaticGates found = findStaticGates(surroundings);
    for (uint32_t device : found.hysteresis)
      deviceDone[device] = true;
    for (StagePlan &gate : found.gates)
      addStage(std::move(gate));
    takeDrivenNets();
    takeFollowers();
    for (const Partition::Follower &follower : llvm::reverse(result.followers))
      if (!circuit.nets[follower.net].lag)
        surroundings.ancestry[follower.net] = surroundings.ancestry[follower.leader];
    measureClusters();
    joinLinkedClusters();
    llvm::move(collectStages(/*withLinks=*/true), std::back_inserter(result.stages));
    return std::move(result);
  }

private:
  /// A base that is fed by resistors alone cannot stray far from its emitter. So it passes nothing
  /// from one of them to another, and draws each that is left open towards its off state.
  void clampBases() {
    for (Net base = kSupply + 1; base < circuit.nets.size(); ++base) {
      const bool isNpn = surroundings.controlsKind(base, Device::Kind::Npn);
      const Net off = isNpn ? kGround : kSupply;
      const SmallVector<uint32_t, 4> feeds = surroundings.channels[base];
      auto isPlainFeed = [&](uint32_t index) {
        const Net from = otherEnd(devices[index], base);
        return devices[index].kind == Device::Kind::Resistor && (from == off || !isRail(from));
      };
      if (isNpn == surroundings.controlsKind(base, Device::Kind::Pnp) ||
          !circuit.nets[base].drivers.empty() || !llvm::all_of(feeds, isPlainFeed))
        continue;
      surroundings.isClamped[base] = !feeds.empty();
      for (uint32_t index : feeds)
        if (const Net from = otherEnd(devices[index], base); !isRail(from))
          surroundings.addLeak(from, off, index);
    }
    deviceDone.resize(devices.size());
  }

  void addStage(StagePlan stage) {
    for (Net net : stage.nets)
      netDone[net] = true;
    for (uint32_t device : stage.devices)
      deviceDone[device] = true;
    result.stages.push_back(std::move(stage));
  }

  /// What a chip or a port always drives is a source, unless a transistor can short it to a rail.
  void takeDrivenNets() {
    for (Net net = 0; net < circuit.nets.size(); ++net) {
      auto isFirm = [](const MixedCircuit::Driver &driver) { return !driver.canFloat; };
      auto canShort = [&](uint32_t index) {
        return devices[index].isTransistor() && isRail(otherEnd(devices[index], net));
      };
      if (!netDone[net] && llvm::any_of(circuit.nets[net].drivers, isFirm) &&
          llvm::none_of(surroundings.channels[net], canShort))
        addStage({{net}});
    }
  }

  void takeFollowers() {
    for (Net start = 0; start < circuit.nets.size(); ++start)
      for (Net net = start; !netDone[net] && circuit.nets[net].drivers.empty();) {
        SmallVector<uint32_t> left;
        for (uint32_t index : surroundings.channels[net])
          if (!deviceDone[index] && left.size() < 2)
            left.push_back(index);
        if (left.size() != 1 || devices[left[0]].kind != Device::Kind::Resistor)
          break;
        netDone[net] = deviceDone[left[0]] = true;
        result.followers.push_back({net, otherEnd(devices[left[0]], net), left[0]});
        net = result.followers.back().leader;
      }
  }

  /// A resistor or diode between two signals.
  bool isLink(uint32_t index) const {
    const Device &device = devices[index];
    return !deviceDone[index] && !device.isTransistor() && !isRail(device.drain) &&
           !isRail(device.source);
  }

  /// Finds how firmly each net is held by its own transistors and pull resistors alone.
  void measureClusters() {
    for (uint32_t index = 0; index < devices.size(); ++index)
      if (const Device &device = devices[index]; !deviceDone[index] && device.isTransistor() &&
                                                 !netDone[device.drain] && !netDone[device.source])
        clusters.join(device.drain, device.source);
    for (const StagePlan &cluster : collectStages(/*withLinks=*/false)) {
      auto isLinked = [&](Net net) {
        return llvm::any_of(surroundings.channels[net], [&](uint32_t i) { return isLink(i); });
      };
      if (llvm::none_of(cluster.nets, isLinked))
        continue;
      const Conduction conduction(surroundings, cluster);
      const bool hasTransistor =
          llvm::any_of(cluster.devices, [&](uint32_t i) { return devices[i].isTransistor(); });
      for (Net net : cluster.nets) {
        firmness[net] = conduction.firmness(net);
        active[net] = hasTransistor || !circuit.nets[net].drivers.empty();
      }
    }
  }

  /// Whether a link can change the net at its end `to`.
  bool canMove(uint32_t link, Net to) const {
    if (netDone[to] || surroundings.isClamped[otherEnd(devices[link], to)])
      return false;
    if (!active[to] || std::isinf(firmness[to]))
      return true;
    // A gate with a load of its own is not moved by the passive network that it feeds.
    return active[otherEnd(devices[link], to)] && surroundings.ohms[link] < firmness[to];
  }

  void joinLinkedClusters() {
    for (uint32_t index = 0; index < devices.size(); ++index)
      if (const Device &link = devices[index];
          isLink(index) && canMove(index, link.drain) && canMove(index, link.source))
        clusters.join(link.drain, link.source);
  }

  std::vector<StagePlan> collectStages(bool withLinks) const {
    llvm::MapVector<Net, StagePlan> byLeader;
    for (uint32_t index = 0; index < devices.size(); ++index)
      for (Net end : {devices[index].drain, devices[index].source}) {
        if (deviceDone[index] || netDone[end] ||
            (isLink(index) && !(withLinks && canMove(index, end))))
          continue;
        std::vector<uint32_t> &members = byLeader[clusters.findLeader(end)].devices;
        if (members.empty() || members.back() != index)
          members.push_back(index);
      }
    for (Net net = 0; net < circuit.nets.size(); ++net)
      if (!netDone[net])
        byLeader[clusters.findLeader(net)].nets.push_back(net);
    std::vector<StagePlan> stages;
    for (auto &entry : byLeader)
      stages.push_back(std::move(entry.second));
    return stages;
  }

  Surroundings &surroundings;
  const MixedCircuit &circuit;
  const std::vector<Device> &devices;
  std::vector<bool> netDone;
  std::vector<bool> deviceDone;
  llvm::IntEqClasses clusters;
  std::vector<double> firmness;
  /// Whether a transistor or a cell drives the net.
  std::vector<bool> active;
  Partition result;
};

} // namespace

Partition partition(Surroundings &surroundings) { return Partitioner(surroundings).run(); }

} // namespace gatec::recover
