#include "passes/cmos/Simulation.h"

namespace gatec::cmos {
namespace {

// There is a scratch table for each position in a formula, and then these.
constexpr unsigned kPartTable = Formula::kCapacity, kChangedTable = kPartTable + 1;

} // namespace

Simulation::Simulation(StageNetwork &network, const Sample &sample)
    : blocks(sample.blocks()), network(network), sample(sample),
      scratchTables((kChangedTable + 1) * blocks), seen(blocks) {
  simulateAll();
}

Rows Simulation::flippedRows(Signal signal) const {
  const uint32_t place = conePlace[signal.node()];
  return place < kQueued ? Rows{&flippedValues[place * blocks], signal.inverted()} : rows(signal);
}

Rows Simulation::operand(const Formula &formula, unsigned at, bool flipped) {
  if (formula.isLeaf(at))
    return flipped ? flippedRows(formula.leaf(at)) : rows(formula.leaf(at));
  evaluate(formula, at, scratch(at), false, flipped);
  return {scratch(at)};
}

void Simulation::evaluate(const Formula &formula, unsigned at, Lanes *out, bool invert,
                          bool flipped) {
  const bool isOr = formula.connective(at) == Connective::Or;
  std::array<Rows, Formula::kCapacity> operands;
  size_t count = 0;
  formula.forEachChild(at, [&](unsigned child) {
    operands[count++] = operand(formula, child, flipped).invertedIf(isOr);
  });
  network.work += 20 + count * (4 + blocks);
  kernels.conjoin(out, {operands.data(), count}, isOr != invert, blocks);
}

void Simulation::simulate(uint32_t gate) {
  const Signal net = network.driven(gate);
  evaluate(network.pullDown(net), 0, table(gate), !net.inverted(), false);
}

void Simulation::simulateAll() {
  values.resize(network.nodeLimit() * blocks);
  conePlace.resize(network.nodeLimit(), kOutside);
  for (uint32_t index = 0; index < network.sourceCount(); ++index)
    std::copy_n(sample.source(index), blocks, table(StageNetwork::source(index).node()));
  for (const Signal net : network.stagesInOrder())
    if (!network.isInverter(net))
      simulate(net.node());
  network.work += 40 * network.gates().size();
}

void Simulation::simulateAdded(ArrayRef<uint32_t> changed) {
  if (network.nodeLimit() > conePlace.size()) {
    values.resize(network.nodeLimit() * blocks);
    conePlace.resize(network.nodeLimit(), kOutside);
  }
  SmallVector<uint32_t, 8> gates;
  for (const ArrayRef<uint32_t> nodes : {network.addedNodes(), changed})
    for (const uint32_t node : nodes)
      if (network.exists(network.driven(node)))
        gates.push_back(node);
  llvm::sort(gates, [&](uint32_t a, uint32_t b) {
    return network.level(network.driven(a)) < network.level(network.driven(b));
  });
  for (const uint32_t gate : gates)
    simulate(gate);
}

void Simulation::collectCone(uint32_t gate, size_t limit) {
  for (const uint32_t node : coneNodes)
    conePlace[node] = kOutside;
  for (const uint64_t entry : queue)
    conePlace[uint32_t(entry)] = kOutside;
  coneNodes.clear();
  queue.assign({gate});
  while (!queue.empty() && coneNodes.size() < limit) {
    std::pop_heap(queue.begin(), queue.end(), std::greater());
    const auto node = uint32_t(queue.back());
    queue.pop_back();
    conePlace[node] = coneNodes.size();
    coneNodes.push_back(node);
    for (const bool inverted : {false, true})
      for (const Signal reader : network.readers(Signal::ofNode(node, inverted)))
        if (conePlace[reader.node()] == kOutside) {
          network.work += 40;
          conePlace[reader.node()] = kQueued;
          queue.push_back(uint64_t{network.level(reader)} << 32 | reader.node());
          std::push_heap(queue.begin(), queue.end(), std::greater());
        }
  }
  safeLevel = queue.empty() ? ~0U : queue.front() >> 32;
}

void Simulation::addExit(uint32_t node, bool isReadOutside) {
  const Signal signal = Signal::ofNode(node);
  auto see = [&](Rows mask) {
    network.work += 10 + 2 * blocks;
    kernels.addDifference(seen.data(), rows(signal), flippedRows(signal), mask, blocks);
  };
  exits.push_back(node);
  if (!sample.hasMasks())
    return see(rows(Signal::constant(true)));
  if (!sample.isComplete() && !sample.everyRow())
    return see({sample.mask(0)});
  if (isReadOutside)
    return see(rows(Signal::constant(true)));
  for (uint32_t index = 0; index < network.outputs().size(); ++index)
    if (network.outputs()[index].node() == node)
      see({sample.mask(index)});
}

void Simulation::focusOn(uint32_t gate, size_t limit) {
  collectCone(gate, limit);
  flippedValues.resize(std::max(flippedValues.size(), coneNodes.size() * blocks));
  std::fill(seen.begin(), seen.end(), Lanes{});
  exits.clear();
  for (const uint32_t node : coneNodes) {
    const Signal net = network.driven(node);
    Lanes *flipped = &flippedValues[conePlace[node] * blocks];
    if (node == gate)
      kernels.conjoin(flipped, rows(Signal::ofNode(gate)), true, blocks);
    else
      evaluate(network.pullDown(net), 0, flipped, !net.inverted(), true);
    auto isOutside = [&](Signal reader) { return conePlace[reader.node()] == kQueued; };
    const bool isReadOutside = !queue.empty() && (llvm::any_of(network.readers(net), isOutside) ||
                                                  llvm::any_of(network.readers(~net), isOutside));
    if (isReadOutside || network.isOutput(net) || network.isOutput(~net))
      addExit(node, isReadOutside);
    // The focus itself may then change on no row, so there is nothing to follow.
    if (node == gate && !exits.empty() && !sample.hasMasks())
      return;
  }
}

std::pair<bool, bool> Simulation::demandsOn(const Formula &formula, Selection part, Lanes *ones,
                                            Lanes *zeros) {
  const bool isOr = formula.connective(part.parent) == Connective::Or;
  SmallVector<Rows, Formula::kCapacity + 2> operands;
  formula.forEachChild(part.parent, [&](unsigned child) {
    if (part.has(child))
      operands.push_back(operand(formula, child).invertedIf(isOr));
  });
  Rows value = operands.front().invertedIf(isOr);
  if (operands.size() > 1) {
    kernels.conjoin(scratch(kPartTable), operands, isOr, blocks);
    value = {scratch(kPartTable)};
  }

  operands.assign({value, {seen.data()}});
  forEachSideInput(formula, part, [&](unsigned child, bool needed) {
    operands.push_back(operand(formula, child).invertedIf(!needed));
  });
  network.work += 60 + 2 * operands.size() * (4 + blocks);
  const bool anyOnes = kernels.conjoin(ones, operands, false, blocks);
  operands.front() = ~value;
  return {anyOnes, kernels.conjoin(zeros, operands, false, blocks)};
}

bool Simulation::findDifference(Signal signal, const Formula &formula) {
  Lanes *changed = scratch(kChangedTable);
  std::fill_n(changed, blocks, Lanes{});
  kernels.addDifference(changed, rows(signal), operand(formula, 0), rows(Signal::constant(true)),
                        blocks);
  return kernels.conjoin(changed, Rows{changed}, false, blocks);
}

bool Simulation::agrees(Signal signal, const Formula &formula) {
  return !findDifference(signal, formula);
}

std::optional<size_t> Simulation::findHarm(Signal signal, const Formula &formula) {
  Lanes *harmed = scratch(kChangedTable);
  network.work += 30 + 4 * blocks;
  findDifference(signal, formula);
  if (!kernels.conjoin(harmed, {{harmed}, {seen.data()}}, false, blocks))
    return std::nullopt;
  for (size_t word = 0;; ++word)
    if (const uint64_t bits = harmed[word / kLaneWords].words[word % kLaneWords])
      return word * 64 + llvm::countTrailingZeros(bits);
}

void Simulation::change(Signal signal, const Formula &formula) {
  if (!findDifference(signal, formula))
    return;
  const Lanes *changed = scratch(kChangedTable);
  network.work += coneNodes.size() * (10 + 3 * blocks);
  for (size_t place = 0; place < coneNodes.size(); ++place)
    kernels.exchange(table(coneNodes[place]), &flippedValues[place * blocks], changed, blocks);
}

} // namespace gatec::cmos
