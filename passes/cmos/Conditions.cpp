#include "passes/cmos/Conditions.h"

namespace gatec::cmos {

Rows Conditions::rows(Signal signal) const {
  if (signal.node() < first)
    return simulation.rows(signal);
  return {&tables[(signal.node() - first) * simulation.blocks], signal.inverted()};
}

Signal Conditions::both(Signal a, Signal b) {
  if (b < a)
    std::swap(a, b);
  if (a == Signal::constant(true) || a == b)
    return b;
  if (a.isConstant() || a == ~b || isFull())
    return Signal::constant(false);
  network.work += 14 + 2 * simulation.blocks;
  simulation.kernels.conjoin(&tables[size() * simulation.blocks], {rows(a), rows(b)}, false,
                             simulation.blocks);
  operands.push_back({a, b});
  return Signal::ofNode(first + size() - 1);
}

Signal Conditions::of(const Formula &formula, unsigned at) {
  if (formula.isLeaf(at))
    return formula.leaf(at);
  const bool isOr = formula.connective(at) == Connective::Or;
  Signal all = Signal::constant(true);
  formula.forEachChild(
      at, [&](unsigned child) { all = both(all, of(formula, child).invertedIf(isOr)); });
  return all.invertedIf(isOr);
}

bool Conditions::meet(Signal a, Signal b) {
  network.work += 10 + 2 * simulation.blocks;
  return simulation.kernels.conjoin(&tables[kCapacity * simulation.blocks], {rows(a), rows(b)},
                                    false, simulation.blocks);
}

} // namespace gatec::cmos
