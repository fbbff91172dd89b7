#include "passes/cmos/Bands.h"

#include <set>

namespace gatec::cmos {
namespace {

constexpr size_t kNoBand = ~size_t{0};

/// The groups of sharers, each after those that it reads. Going depth first from one output after
/// another keeps neighbours together.
std::vector<Bits> groupsInOrder(const StageNetwork &network, Random &random) {
  std::vector<Bits> members(2 * network.nodeLimit()), order;
  for (const Signal net : network.stagesInOrder())
    members[network.firstSharer(net).code].push_back(net);
  std::vector<std::pair<Signal, bool>> pending;
  for (const Signal output : network.outputs())
    pending.emplace_back(output, false);
  std::rotate(pending.begin(), pending.begin() + random.below(pending.size()), pending.end());
  std::vector<bool> isOpened(members.size());
  while (!pending.empty()) {
    const auto [net, isReady] = pending.back();
    pending.pop_back();
    const Signal first = network.firstSharer(net);
    if (isReady)
      order.push_back(members[first.code]);
    if (isOpened[first.code] || network.isGiven(net))
      continue;
    isOpened[first.code] = true;
    pending.emplace_back(net, true);
    for (const Signal member : members[first.code])
      network.pullDown(member).forEachLeaf([&](Signal leaf) { pending.emplace_back(leaf, false); });
  }
  return order;
}

size_t countOutputGates(const StageNetwork &network) {
  std::set<uint32_t> nodes;
  for (const Signal net : network.outputs())
    if (network.isGate(net.node()))
      nodes.insert(net.node());
  return nodes.size();
}

} // namespace

Bands::Bands(const StageNetwork &network, size_t count, Random &random) : whole(network) {
  const size_t stages = network.stagesInOrder().size();
  std::vector<Bits> nets(count);
  std::vector<size_t> bandOf(2 * network.nodeLimit(), kNoBand);
  size_t placed = 0;
  for (const Bits &group : groupsInOrder(network, random)) {
    const size_t band = placed * count / stages;
    placed += group.size();
    for (const Signal net : group) {
      nets[band].push_back(net);
      bandOf[net.code] = band;
    }
  }
  for (const Bits &own : nets)
    if (!own.empty())
      bands.push_back(cut(own, bandOf));
}

Bands::Band Bands::cut(ArrayRef<Signal> nets, ArrayRef<size_t> bandOf) const {
  const size_t band = bandOf[nets.front().code];
  auto isEarlier = [&](Signal net) { return whole.isGiven(net) || bandOf[net.code] < band; };
  NodeMap copies;
  Bits inputs, outputs;
  std::vector<uint32_t> givenInverses;
  for (const Signal net : nets) {
    whole.pullDown(net).forEachLeaf([&](Signal leaf) {
      if (!isEarlier(leaf) || copies.count(leaf.node()))
        return;
      if (isEarlier(~leaf))
        givenInverses.push_back(inputs.size());
      copies[leaf.node()] = StageNetwork::source(inputs.size()).invertedIf(leaf.inverted());
      inputs.push_back(leaf);
    });
    // A later band may come to read either net of a node that it reads now.
    auto isReadLater = [&](Signal either) {
      return llvm::any_of(whole.readers(either), [&](Signal it) { return bandOf[it.code] > band; });
    };
    if (whole.isOutput(net) || isReadLater(net) || isReadLater(~net))
      outputs.push_back(net);
  }
  StageNetwork network(inputs.size(), whole.technology(), givenInverses);
  network.copyStages(whole, nets, copies);
  for (const Signal net : outputs)
    network.addOutput(copies.of(net));
  network.commit();
  return {std::move(network), std::move(inputs), std::move(outputs)};
}

void Bands::offer(size_t index, StageNetwork edited) {
  StageNetwork &present = bands[index].network;
  if (countOutputGates(edited) == countOutputGates(present))
    present = std::move(edited);
}

StageNetwork Bands::joined() const {
  NodeMap copies;
  std::vector<uint32_t> givenInverses;
  for (uint32_t index = 0; index < whole.sourceCount(); ++index) {
    const Signal source = copies[StageNetwork::source(index).node()] = StageNetwork::source(index);
    if (whole.isGiven(~source))
      givenInverses.push_back(index);
  }
  auto copiesOf = [&](Bits nets) {
    for (Signal &net : nets)
      net = copies.of(net);
    return nets;
  };
  StageNetwork network(whole.sourceCount(), whole.technology(), givenInverses);
  for (const Band &band : bands) {
    const Bits results = network.append(band.network, copiesOf(band.inputs));
    for (auto [net, result] : llvm::zip(band.outputs, results))
      copies[net.node()] = result.invertedIf(net.inverted());
  }
  network.finish(copiesOf(whole.trueOutputs()), whole.flexibleOutputs());
  return network;
}

} // namespace gatec::cmos
