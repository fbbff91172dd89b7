// The mapper keeps what logic computes, but not whether it glitches on the way: it would drop the
// very term that makes a latch safe. So logic whose glitches could be stored keeps the structure
// that was drawn, under De Morgan's law and regrouping only, which add no hazard.

#include "passes/discrete/PieceMapper.h"

#include "passes/discrete/Cone.h"
#include "passes/discrete/Influence.h"

namespace gatec::discrete {

/// Its one port holds the sinks. A transistor that two stages share, and that ends on the output of
/// one, is that one's.
static GateNetwork gatesOfMapping(const MappedLogic &mapped, unsigned group) {
  GateNetwork piece;
  piece.shell.netNames.resize(mapped.netCount);
  piece.shell.ports.push_back({{}, mapped.sinks});
  for (const MappedStage &stage : mapped.stages)
    piece.gates.push_back({Gate::Kind::Stage, stage.output, stage.formula, group});
  const std::vector<int> driver = piece.drivers();
  for (size_t index = 0; index < mapped.stages.size(); ++index) {
    auto owner = [&](const MappedSwitch &part) -> Gate & {
      return piece.gates[driver[part.drain] < 0 ? index : driver[part.drain]];
    };
    for (const MappedSwitch &part : mapped.stages[index].pullDown)
      owner(part).pullDown.push_back(part);
    for (const MappedSwitch &part : mapped.stages[index].pullUp)
      owner(part).pullUp.push_back(part);
  }
  return piece;
}

/// What a list of states says of those of its flip-flops that are among `inputs`.
static ListedRows rowsOfInputs(const StateList &listed, const Bits &inputs) {
  ListedRows result{{}, std::vector<uint64_t>(listed.states.size())};
  for (size_t bit = 0; bit < listed.word.size(); ++bit) {
    const auto input = llvm::find(inputs, listed.word[bit]);
    if (input == inputs.end())
      continue;
    for (auto [row, state] : llvm::zip(result.rows, listed.states))
      row |= (state >> bit & 1) << result.sources.size();
    result.sources.push_back(input - inputs.begin());
  }
  llvm::sort(result.rows);
  result.rows.erase(std::unique(result.rows.begin(), result.rows.end()), result.rows.end());
  return result;
}

PieceMapper::PieceMapper(const LogicGraph &graph, std::vector<Net> sourceNets,
                         const StateList &listed, GateNetwork &network)
    : graph(graph), sourceNets(std::move(sourceNets)), listed(listed),
      sensitive(findGlitchSensitiveNodes(graph)), network(network), spareNode(graph.size()) {}

void PieceMapper::build(ArrayRef<Demand> demands, unsigned pieceGroup, MapOptions options) {
  group = pieceGroup;
  built.clear();
  Bits delicate;
  for (const Demand &demand : demands)
    if (sensitive[demand.signal.node()])
      delicate.push_back(demand.signal);
  keepStructure(delicate, options.technology);

  std::vector<Demand> rest;
  for (const Demand &demand : demands)
    if (sensitive[demand.signal.node()] || existingNet(demand.signal) != kNoNet)
      joinedTo[demand.net] = netFor(demand.signal);
    else
      rest.push_back(demand);
  if (!rest.empty())
    optimise(rest, std::move(options));
}

Net PieceMapper::existingNet(Signal signal) const {
  if (const auto found = built.find(signal.code); found != built.end())
    return found->second;
  return signal.code < sourceNets.size() ? sourceNets[signal.code] : kNoNet;
}

Net PieceMapper::netFor(Signal signal) {
  if (existingNet(signal) == kNoNet) {
    const Net inverted = addStage(switchOn(existingNet(~signal)));
    built[signal.code] = inverted;
  }
  return existingNet(signal);
}

Net PieceMapper::addStage(SwitchFormula formula) {
  network.gates.push_back({Gate::Kind::Stage, network.shell.addNet(), std::move(formula), group});
  return network.gates.back().output;
}

void PieceMapper::keepStructure(const Bits &roots, const Technology &technology) {
  const Cone cone(graph, roots);
  // An AND that only one other AND reads, uninverted, is part of a wider gate.
  llvm::DenseMap<uint32_t, unsigned> uses;
  for (Signal root : roots)
    uses[root.node()] += 2;
  for (uint32_t node : cone.gates)
    for (Signal operand : {graph.left(node), graph.right(node)})
      uses[operand.node()] += operand.inverted() ? 2 : 1;
  auto isInner = [&](uint32_t node) { return graph.isAnd(node) && uses[node] == 1; };

  for (uint32_t node : cone.gates) {
    if (isInner(node))
      continue;
    Bits operands{graph.left(node), graph.right(node)};
    for (size_t index = 0; index < operands.size();) {
      const uint32_t operand = operands[index].node();
      if (!isInner(operand)) {
        ++index;
        continue;
      }
      operands[index] = graph.left(operand);
      operands.push_back(graph.right(operand));
    }
    addWideAnd(node, std::move(operands), technology);
  }
}

void PieceMapper::addWideAnd(uint32_t node, Bits operands, const Technology &technology) {
  const size_t widest = std::max(technology.seriesDown, technology.seriesUp);
  for (size_t first = 0; first < operands.size();) {
    const ArrayRef<Signal> taken = ArrayRef<Signal>(operands).drop_front(first).take_front(widest);
    const auto [net, inverted] = addAndStage(taken, technology);
    first += taken.size();
    const Signal result = Signal::ofNode(first == operands.size() ? node : spareNode++);
    built[result.invertedIf(inverted).code] = net;
    if (result.node() != node)
      operands.push_back(result);
  }
}

/// A NAND of the operands or a NOR of their inverses, whichever takes fewer inverters. Returns
/// its output, and whether that is the NAND.
std::pair<Net, bool> PieceMapper::addAndStage(ArrayRef<Signal> operands,
                                              const Technology &technology) {
  auto invertersFor = [&](bool nand) -> size_t {
    if (operands.size() > (nand ? technology.seriesDown : technology.seriesUp))
      return SIZE_MAX;
    return llvm::count_if(
        operands, [&](Signal operand) { return existingNet(operand.invertedIf(!nand)) == kNoNet; });
  };
  const bool nand = invertersFor(true) <= invertersFor(false);
  std::vector<SwitchFormula> switches;
  for (Signal operand : operands)
    switches.push_back(switchOn(netFor(operand.invertedIf(!nand))));
  return {addStage(nand ? inSeries(switches) : inParallel(switches)), nand};
}

void PieceMapper::optimise(ArrayRef<Demand> demands, MapOptions options) {
  Bits roots;
  Bits cares;
  for (const Demand &demand : demands) {
    if (demand.isFlexible)
      options.flexibleSinks.push_back(roots.size());
    roots.push_back(demand.signal);
    cares.push_back(demand.care);
  }
  auto isBuilt = [&](uint32_t node) { return built.count(2 * node) || built.count(2 * node + 1); };
  const Cone cone(graph, roots, isBuilt);
  const Cone careCone(graph, cares, isBuilt);
  std::vector<uint32_t> leaves;
  std::set_union(cone.leaves.begin(), cone.leaves.end(), careCone.leaves.begin(),
                 careCone.leaves.end(), std::back_inserter(leaves));

  Bits inputs;
  const bool oneCare = llvm::all_equal(cares);
  for (uint32_t leaf : leaves) {
    inputs.push_back(Signal::ofNode(leaf, existingNet(Signal::ofNode(leaf)) == kNoNet));
    if (existingNet(~inputs.back()) != kNoNet)
      options.givenInverses.push_back(inputs.size() - 1);
  }
  cares.resize(oneCare ? 1 : cares.size());
  const LogicGraph care = careCone.extract(graph, inputs, cares);
  options.care = cares == Bits{Signal::constant(true)} ? nullptr : &care;
  const ListedRows rows = rowsOfInputs(listed, inputs);
  options.listed = rows.sources.empty() ? nullptr : &rows;

  const std::vector<Net> sinks =
      import(mapOnce(cone.extract(graph, inputs, roots), options), inputs);
  for (auto [demand, sink] : llvm::zip(demands, sinks))
    joinedTo[demand.net] = sink;
}

const MappedLogic &PieceMapper::mapOnce(const LogicGraph &logic, const MapOptions &options) {
  Bits shape = logic.sinks();
  shape.push_back(Signal::ofNode(logic.size()));
  for (uint32_t node = 0; node < logic.size(); ++node)
    shape.insert(shape.end(), {logic.left(node), logic.right(node)});
  for (const uint32_t index : options.givenInverses)
    shape.push_back(Signal::ofNode(index));
  for (const uint32_t index : options.flexibleSinks)
    shape.push_back(~Signal::ofNode(index));
  const auto [known, isNew] = mappedShapes.try_emplace(std::move(shape));
  if (isNew || options.care)
    known->second = mapToStages(logic, options);
  return known->second;
}

std::vector<Net> PieceMapper::import(const MappedLogic &mapped, const Bits &inputs) {
  GateNetwork piece = gatesOfMapping(mapped, group);
  std::vector<Net> nets{kGround, kSupply};
  for (Signal input : inputs)
    nets.push_back(existingNet(input));
  for (Signal input : inputs)
    if (existingNet(~input) != kNoNet)
      nets.push_back(existingNet(~input));
  while (nets.size() < mapped.netCount)
    nets.push_back(network.shell.addNet());
  piece.renameNets([&](Net net) { return nets[net]; });
  llvm::append_range(network.gates, piece.gates);
  std::vector<Net> &sinks = piece.shell.ports.front().nets;
  for (const uint32_t index : mapped.invertedSinks)
    sinks[index] = addStage(switchOn(sinks[index]));
  return sinks;
}

void PieceMapper::finish() {
  auto follow = [&](Net start) {
    std::vector<Net> chain;
    Net net = start;
    // A loop of bare wires drives nothing, so it is tied low.
    for (; joinedTo.count(net); net = std::exchange(joinedTo[net], kGround))
      chain.push_back(net);
    std::vector<std::string> &names = network.shell.netNames;
    for (Net link : llvm::reverse(chain)) {
      joinedTo[link] = net;
      if (names[net].empty())
        names[net] = names[link];
    }
    return net;
  };
  network.renameNets(follow);
}

} // namespace gatec::discrete
