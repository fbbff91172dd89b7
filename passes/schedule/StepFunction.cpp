#include "passes/schedule/StepFunction.h"

#include "passes/netlist/RemoveDead.h"

namespace gatec {

void StepFunction::prune() {
  std::vector<bool> live(logic.cells.size());
  forEachRoot([&](Value root) { live[root] = true; });
  for (Value value = live.size(); value-- > 0;)
    if (live[value])
      for (Value operand : logic[value].operands)
        live[operand] = true;
  const std::vector<Value> renumbered = keepCells(logic, live);
  forEachRoot([&](Value &root) { root = renumbered[root]; });
}

} // namespace gatec
