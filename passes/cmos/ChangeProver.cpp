#include "passes/cmos/ChangeProver.h"

namespace gatec::cmos {
namespace {

/// A change that takes longer to prove is dropped.
constexpr uint64_t kMaxProofSteps = 25'000;
constexpr uint64_t kWorkPerProofStep = 7;

} // namespace

ChangeProver::ChangeProver(StageNetwork &network, const Simulation &simulation,
                           const LogicGraph *care)
    : network(network), simulation(simulation), care(care) {
  if (!care)
    return;
  careSink = care->sinks().front();
  careSources.resize(care->size());
  variables[Care].resize(care->size());
  uint32_t index = 0;
  for (const Signal source : care->sources())
    careSources[source.node()] = StageNetwork::source(index++);
}

Signal ChangeProver::variableOf(Signal signal, Copy copy) {
  const uint32_t node = signal.node();
  if (signal.isConstant())
    return signal;
  if (copy == Care && !care->isAnd(node))
    return variableOf(careSources[node].invertedIf(signal.inverted()), Actual);
  if (copy == Flipped && !simulation.isInCone(node))
    return variableOf(signal, Actual);
  if (copy == Flipped && node == simulation.cone().front())
    return variableOf(~signal, Actual);

  Signal &variable = variables[copy][node];
  if (variable.isConstant()) {
    const bool isFree = copy == Actual && !network.isGate(node);
    variable = solver.addVariable(isFree ? 0 : uint64_t{node} << 8 | copy);
    used.emplace_back(copy, node);
  }
  return variable.invertedIf(signal.inverted());
}

void ChangeProver::define(Signal output, const Formula &formula, unsigned at, Copy copy) {
  const bool isOr = formula.connective(at) == Connective::Or;
  SmallVector<Signal, 8> conjuncts;
  formula.forEachChild(at, [&](unsigned child) {
    conjuncts.push_back(encode(formula, child, copy).invertedIf(isOr));
  });
  solver.define(output.invertedIf(isOr), conjuncts);
}

Signal ChangeProver::encode(const Formula &formula, unsigned at, Copy copy) {
  if (formula.isLeaf(at))
    return variableOf(formula.leaf(at), copy);
  const Signal output = solver.addVariable();
  define(output, formula, at, copy);
  return output;
}

void ChangeProver::expand(Signal variable, uint32_t node, Copy copy) {
  if (copy == Care)
    return solver.define(variable,
                         {variableOf(care->left(node), Care), variableOf(care->right(node), Care)});
  if (node >= network.nodeLimit()) {
    const auto [left, right] = extraNodes[node - network.nodeLimit()];
    return solver.define(variable, {variableOf(left, Actual), variableOf(right, Actual)});
  }
  const Signal net = network.driven(node);
  define(variable.invertedIf(!net.inverted()), network.pullDown(net), 0, copy);
}

Signal ChangeProver::anyExitDiffers() {
  SmallVector<Signal, 16> same;
  for (const uint32_t node : simulation.coneExits()) {
    const Signal actual = variableOf(Signal::ofNode(node), Actual);
    same.push_back(~solver.addXor(actual, variableOf(Signal::ofNode(node), Flipped)));
  }
  return ~solver.addAnd(same);
}

void ChangeProver::reset(size_t nodes) {
  for (const auto &[copy, node] : used)
    variables[copy][node] = {};
  used.clear();
  for (const Copy copy : {Actual, Flipped})
    variables[copy].resize(nodes);
  solver.reset();
}

GateSolver::Answer ChangeProver::findRow(ArrayRef<std::array<Signal, 2>> extra, Signal goal) {
  reset(network.nodeLimit() + extra.size());
  extraNodes = extra;
  return solve({variableOf(goal, Actual)});
}

GateSolver::Answer ChangeProver::findHarm(const Formula &formula, Selection part,
                                          const Formula &replacement, bool throughCone) {
  reset(network.nodeLimit());
  const Signal before = encode(formula.selected(part), 0, Actual);
  SmallVector<Signal, 16> facts{solver.addXor(before, encode(replacement, 0, Actual))};
  forEachSideInput(formula, part, [&](unsigned child, bool needed) {
    facts.push_back(encode(formula, child, Actual).invertedIf(!needed));
  });
  if (throughCone)
    facts.push_back(anyExitDiffers());
  if (throughCone && care)
    facts.push_back(variableOf(careSink, Care));
  return solve(facts);
}

GateSolver::Answer ChangeProver::solve(ArrayRef<Signal> facts) {
  const auto answer = solver.solve(facts, kMaxProofSteps, [&](Signal variable, uint64_t tag) {
    expand(variable, tag >> 8, Copy(tag & 0xff));
  });
  network.work += 300 + kWorkPerProofStep * solver.steps();
  return answer;
}

Bits ChangeProver::counterexample() const {
  Bits values;
  for (const auto &[copy, node] : used)
    if (copy == Actual && !network.isGate(node))
      for (const bool inverted : {false, true})
        if (solver.isTrue(variables[Actual][node].invertedIf(inverted)))
          values.push_back(Signal::ofNode(node, inverted));
  return values;
}

} // namespace gatec::cmos
