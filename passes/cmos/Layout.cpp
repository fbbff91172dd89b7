#include "passes/cmos/Layout.h"

#include <map>

namespace gatec::cmos {
namespace {

class TransistorLayout {
public:
  explicit TransistorLayout(const StageNetwork &network)
      : network(network), order(network.stagesInOrder()), nets(2 * network.nodeLimit()) {
    nets[Signal::constant(true).code] = kSupply;
    for (const Signal net : network.givenNets())
      nets[net.code] = logic.netCount++;
    for (const Signal net : order)
      nets[net.code] = logic.netCount++;
  }

  MappedLogic run() {
    for (const Signal net : order)
      if (network.shares(net))
        offerOutput(net);
    for (const Signal net : order) {
      MappedStage stage{nets[net.code], describe(network.pullDown(net), 0)};
      addSide(net, Connective::And, stage.pullDown);
      if (network.technology().complementary)
        addSide(net, Connective::Or, stage.pullUp);
      logic.stages.push_back(std::move(stage));
    }
    addSinks(
        network, [&](Signal output) { return nets[output.code]; }, logic);
    return std::move(logic);
  }

private:
  /// The net at the far end of the first few parts of a shared stack.
  struct Junction {
    std::optional<Net> net;
    bool isWired = false;
  };

  /// The positions of the parts that are in series on one side, from the rail outwards.
  SmallVector<unsigned, 4> seriesParts(Signal net, Connective side) const {
    const Formula &formula = network.pullDown(net);
    if (formula.isLeaf() || formula.connective() != side)
      return {0};
    SmallVector<unsigned, 4> parts;
    formula.forEachChild(0, [&](unsigned child) { parts.push_back(child); });
    for (unsigned index = 0; index < sharedParts(net, side); ++index) {
      auto isNext = [&](unsigned at) {
        return Stack::keyOf(formula, at) == network.stack(net).parts[index];
      };
      std::swap(parts[index], *std::find_if(parts.begin() + index, parts.end(), isNext));
    }
    return parts;
  }

  unsigned sharedParts(Signal net, Connective side) const {
    return network.shares(net) && network.stack(net).side == side ? network.stack(net).size : 0;
  }

  Junction &junction(Signal net, unsigned parts) {
    const Stack &stack = network.stack(net);
    std::vector<uint64_t> key{network.firstSharer(net).code};
    key.insert(key.end(), stack.parts.begin(), stack.parts.begin() + parts);
    return junctions[key];
  }

  /// Where a whole stack is the beginning of others, they stand on its output.
  void offerOutput(Signal net) {
    const Stack &stack = network.stack(net);
    if (seriesParts(net, stack.side).size() == stack.size)
      junction(net, stack.size).net = nets[net.code];
  }

  void addSide(Signal net, Connective side, std::vector<MappedSwitch> &switches) {
    const SmallVector<unsigned, 4> parts = seriesParts(net, side);
    Net near = side == Connective::And ? kGround : kSupply;
    for (unsigned index = 0; index < parts.size(); ++index) {
      Junction own, *end = index < sharedParts(net, side) ? &junction(net, index + 1) : &own;
      if (index + 1 == parts.size() && end->net != nets[net.code]) {
        own.net = nets[net.code];
        end = &own;
      }
      if (!end->net)
        end->net = logic.netCount++;
      if (!std::exchange(end->isWired, true))
        wire(network.pullDown(net), parts[index], side, *end->net, near, switches);
      near = *end->net;
    }
  }

  void wire(const Formula &formula, unsigned at, Connective side, Net far, Net near,
            std::vector<MappedSwitch> &switches) {
    if (formula.isLeaf(at))
      return switches.push_back({nets[formula.leaf(at).code], far, near});
    formula.forEachChild(at, [&](unsigned child) {
      const bool inSeries = formula.connective(at) == side;
      const Net end = inSeries && formula.end(child) != formula.end(at) ? logic.netCount++ : far;
      wire(formula, child, side, end, near, switches);
      if (inSeries)
        near = end;
    });
  }

  SwitchFormula describe(const Formula &formula, unsigned at) const {
    if (formula.isLeaf(at))
      return {SwitchFormula::Kind::Switch, nets[formula.leaf(at).code]};
    SwitchFormula result{formula.connective(at) == Connective::And ? SwitchFormula::Kind::Series
                                                                   : SwitchFormula::Kind::Parallel};
    formula.forEachChild(at,
                         [&](unsigned child) { result.parts.push_back(describe(formula, child)); });
    return result;
  }

  const StageNetwork &network;
  const Bits order;
  /// By Signal::code.
  std::vector<Net> nets;
  /// By group of sharers, then the parts below.
  std::map<std::vector<uint64_t>, Junction> junctions;
  MappedLogic logic;
};

} // namespace

void addSinks(const StageNetwork &network, function_ref<Net(Signal)> netOf, MappedLogic &logic) {
  for (const Signal output : network.outputs())
    logic.sinks.push_back(netOf(output));
  for (const uint32_t index : network.flexibleOutputs())
    if (network.isLeftInverted(index))
      logic.invertedSinks.push_back(index);
}

MappedLogic layOutTransistors(const StageNetwork &network) {
  return TransistorLayout(network).run();
}

} // namespace gatec::cmos
