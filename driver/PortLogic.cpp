#include "driver/PortLogic.h"

#include "passes/logic/BitBlast.h"

namespace gatec {

bool storesValues(const Design &design) {
  return llvm::any_of(design.modules, [](const Module &module) {
    return llvm::any_of(module.cells, [](const Cell &cell) {
      return holdsValue(cell.op) || changesMemory(cell.op);
    });
  });
}

PortLogic::PortLogic(const Design &design) : graph(bitBlast(design)) {
  // A register whose clock is a glitch folds away in settled logic, so the graph cannot tell.
  isCombinational = graph.isCombinational() && !storesValues(design);
  for (const LogicPort &port : graph.ports) {
    Rails &rails = ports.emplace_back(Rails{port.bits, port.undefined, port.floating});
    rails.undefined.resize(port.width);
    rails.floating.resize(port.width);
    for (unsigned bit = 0; bit < port.width; ++bit) {
      rails.value[bit] = graph.addAnd(rails.value[bit], ~rails.undefined[bit]);
      rails.floating[bit] = graph.addAnd(rails.floating[bit], rails.undefined[bit]);
    }
  }
}

} // namespace gatec
