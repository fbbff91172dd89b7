#include "passes/cmos/Layout.h"
#include "passes/cmos/SwitchGraph.h"

namespace gatec::cmos {
namespace {

/// Parts in series, of which the last is the nearest to the rail.
using SeriesParts = std::vector<SwitchFormula>;

/// Branches in parallel. Where several end alike, the ending is written once.
SwitchFormula anyBranch(std::vector<SeriesParts> branches) {
  std::vector<SwitchFormula> choices;
  for (auto first = branches.begin(); first != branches.end();) {
    const SwitchFormula ending = first->back();
    const auto last = std::stable_partition(
        first, branches.end(), [&](const SeriesParts &branch) { return branch.back() == ending; });
    std::vector<SeriesParts> beginnings(first, last);
    for (SeriesParts &beginning : beginnings)
      beginning.pop_back();
    if (llvm::any_of(beginnings, [](const SeriesParts &parts) { return parts.empty(); }))
      choices.push_back(ending);
    else
      choices.push_back(inSeries({anyBranch(std::move(beginnings)), ending}));
    first = last;
  }
  return inParallel(choices);
}

class SwitchLister {
public:
  SwitchLister(const SwitchGraph &graph, const StageNetwork &network)
      : graph(graph), network(network) {}

  MappedLogic run() {
    Bits stages = graph.jointsInOrder();
    llvm::erase_if(stages, [&](Joint joint) { return graph.isInner(joint); });
    nets = {{railOf(Connective::And).code, kGround}, {railOf(Connective::Or).code, kSupply}};
    for (const Bits &list : {network.givenNets(), stages})
      for (const Signal net : list)
        nets[net.code] = logic.netCount++;
    for (const Signal net : stages) {
      MappedStage stage{nets[net.code], describe(net)};
      list(net, Connective::And, stage.pullDown);
      list(net, Connective::Or, stage.pullUp);
      logic.stages.push_back(std::move(stage));
    }
    addSinks(
        network, [&](Signal output) { return nets[output.code]; }, logic);
    return std::move(logic);
  }

private:
  /// Adds the transistors below a joint that no earlier stage has.
  void list(Joint joint, Connective side, std::vector<MappedSwitch> &switches) {
    for (const Switch &part : graph.below(joint, side)) {
      if (nets.try_emplace(part.source.code, logic.netCount).second) {
        ++logic.netCount;
        list(part.source, side, switches);
      }
      switches.push_back({nets[part.gate.code], nets[joint.code], nets[part.source.code]});
    }
  }

  SwitchFormula describe(Joint joint) {
    std::vector<SeriesParts> branches;
    for (const Switch &part : graph.below(joint, Connective::And)) {
      const SwitchFormula top = switchOn(nets[part.gate.code]);
      branches.push_back(part.source.isConstant() ? SeriesParts{top}
                                                  : inSeries({top, describe(part.source)}).parts);
    }
    return anyBranch(std::move(branches));
  }

  const SwitchGraph &graph;
  const StageNetwork &network;
  /// By Signal::code.
  llvm::DenseMap<uint32_t, Net> nets;
  MappedLogic logic;
};

} // namespace

MappedLogic listTransistors(const SwitchGraph &graph, const StageNetwork &network) {
  return SwitchLister(graph, network).run();
}

} // namespace gatec::cmos
