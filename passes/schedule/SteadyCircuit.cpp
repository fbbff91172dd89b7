#include "passes/schedule/SteadyCircuit.h"

#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"

namespace gatec {

std::optional<SteadyCircuit> findSteadyCircuit(const Module &flat) {
  SteadyCircuit circuit{.portCount = static_cast<unsigned>(flat.ports.size())};
  Design design{{flat}};
  // A port on each stored value says what became of it.
  for (Value value = 0; value < flat.cells.size(); ++value)
    if (storesData(flat[value].op)) {
      circuit.stored.push_back(value);
      design.top().ports.push_back(
          {{.direction = Direction::Output, .width = flat[value].width}, value});
    }
  design = splitLoops(resolveValues(std::move(design), {.keepDelays = true}));
  if (!orderCells(design.top(), storesData).loopHeads.empty())
    return std::nullopt;
  circuit.module = std::move(design.top());
  return circuit;
}

} // namespace gatec
