#include "passes/discrete/GateNetwork.h"

namespace gatec::discrete {
namespace {

template <typename Formula, typename Visit>
void visitSwitches(Formula &formula, const Visit &visit) {
  if (formula.parts.empty())
    visit(formula.gate);
  for (Formula &part : formula.parts)
    visitSwitches(part, visit);
}

} // namespace

SwitchFormula dualOf(SwitchFormula formula) {
  using enum SwitchFormula::Kind;
  if (formula.kind != Switch)
    formula.kind = formula.kind == Series ? Parallel : Series;
  for (SwitchFormula &part : formula.parts)
    part = dualOf(std::move(part));
  return formula;
}

unsigned seriesLength(const SwitchFormula &formula) {
  unsigned length = formula.parts.empty();
  for (const SwitchFormula &part : formula.parts)
    length = formula.kind == SwitchFormula::Kind::Series ? length + seriesLength(part)
                                                         : std::max(length, seriesLength(part));
  return length;
}

std::vector<Net> gatesOf(const SwitchFormula &formula) {
  std::vector<Net> nets;
  visitSwitches(formula, [&](Net net) { nets.push_back(net); });
  return nets;
}

std::vector<Net> Gate::inputs() const {
  std::vector<Net> nets;
  auto add = [&](Net net) {
    if (net != kNoNet && !llvm::is_contained(nets, net))
      nets.push_back(net);
  };
  visitSwitches(formula, add);
  for (const MappedSwitch &part : pullUp)
    add(part.gate);
  for (Net net : {control, controlInverse, clear, set})
    add(net);
  return nets;
}

std::vector<Net> Gate::outputs() const {
  return stores() ? std::vector{output, inverse} : std::vector{output};
}

void GateNetwork::renameNets(function_ref<Net(Net)> replace) {
  auto rename = [&](Net &net) { net = net == kNoNet ? net : replace(net); };
  for (TransistorPort &port : shell.ports)
    llvm::for_each(port.nets, rename);
  for (Gate &gate : gates) {
    visitSwitches(gate.formula, rename);
    for (Net *net :
         {&gate.output, &gate.inverse, &gate.control, &gate.controlInverse, &gate.clear, &gate.set})
      rename(*net);
    for (MappedSwitch &part : llvm::concat<MappedSwitch>(gate.pullDown, gate.pullUp))
      for (Net *net : {&part.gate, &part.drain, &part.source})
        rename(*net);
  }
}

std::vector<int> GateNetwork::drivers() const {
  std::vector<int> driver(shell.netNames.size(), -1);
  for (int index = 0; const Gate &gate : gates) {
    for (const MappedSwitch &part : llvm::concat<const MappedSwitch>(gate.pullDown, gate.pullUp))
      driver[part.drain] = index;
    for (Net net : gate.outputs())
      driver[net] = index;
    ++index;
  }
  return driver;
}

void GateNetwork::bypassDoubleInverters() {
  const std::vector<int> driver = drivers();
  auto inverterOf = [&](Net net) {
    const Gate *gate = driver[net] < 0 ? nullptr : &gates[driver[net]];
    return gate && gate->isInverter() && gate->pullDown.empty() && gate->pullUp.empty() ? gate
                                                                                        : nullptr;
  };
  llvm::DenseMap<Net, Net> shortcuts;
  for (const Gate &second : gates) {
    const Gate *first = inverterOf(second.output) ? inverterOf(second.formula.gate) : nullptr;
    if (first && first->group == second.group && !inverterOf(first->formula.gate))
      shortcuts[second.output] = first->formula.gate;
  }
  llvm::erase_if(gates, [&](const Gate &gate) { return shortcuts.count(gate.output); });
  renameNets([&](Net net) { return shortcuts.count(net) ? shortcuts[net] : net; });
}

void GateNetwork::removeUnreadGates() {
  const std::vector<int> driver = drivers();
  std::vector<bool> read(gates.size());
  std::vector<Net> pending;
  for (const TransistorPort &port : shell.ports)
    llvm::append_range(pending, port.nets);
  while (!pending.empty()) {
    const int index = driver[pending.back()];
    pending.pop_back();
    if (index < 0 || read[index])
      continue;
    read[index] = true;
    const Gate &gate = gates[index];
    llvm::append_range(pending, gate.inputs());
    for (const MappedSwitch &part : llvm::concat<const MappedSwitch>(gate.pullDown, gate.pullUp))
      pending.push_back(part.source);
  }
  std::vector<Gate> kept;
  for (size_t index = 0; index < gates.size(); ++index)
    if (read[index])
      kept.push_back(std::move(gates[index]));
  gates = std::move(kept);
}

} // namespace gatec::discrete
