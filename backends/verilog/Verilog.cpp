#include "backends/verilog/Verilog.h"

#include "backends/verilog/DefinedNets.h"
#include "backends/verilog/Idioms.h"
#include "backends/verilog/Memories.h"
#include "backends/verilog/ModuleWriter.h"
#include "backends/verilog/PowerUp.h"
#include "backends/verilog/RailPorts.h"
#include "backends/verilog/Registers.h"
#include "backends/verilog/Settling.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/RemoveDead.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/StartingDelays.h"

namespace gatec::verilog {

/// Runs a pass on each module, and tidies up if it changed any.
static Design reshape(Design design, bool (&pass)(Module &)) {
  bool changed = false;
  for (Module &module : design.modules)
    changed |= pass(module);
  return changed ? simplify(std::move(design), true) : std::move(design);
}

/// Most cells of a drawing are wires and delays, which each later pass would have to step over.
static void dropWiring(Design &design, bool keepDelays) {
  for (Module &module : design.modules)
    for (Cell &cell : module.cells)
      if (cell.op == Op::Delay && !keepDelays) {
        cell.op = Op::Wire;
        cell.parameter = 0;
      }
  removeDead(design, true);
}

Design lower(Design design, const LowerOptions &options) {
  const ResolveOptions resolving{.keepDelays = options.keepDelays,
                                 .undefinedLoops = options.keepDelays,
                                 .showUndefined = false,
                                 .showFloating = options.floatingOutputs,
                                 .keepNamedNets = true,
                                 .strictEdges = options.keepDelays};
  if (options.keepDelays) {
    llvm::for_each(design.modules, markStartingDelays);
    calmBusLoops(design);
  }
  if (options.twoValued)
    ignorePassingFaults(design, resolving);
  if (design.modules.size() == 1)
    return reshape(resolveValues(std::move(design), resolving), shapeMemories);

  dropWiring(design, options.keepDelays);
  Design resolved = resolveValues(design, resolving);
  if (hasRailPorts(resolved)) {
    markDefinedPorts(design, resolving);
    resolved = narrowRailPorts(resolveValues(std::move(design), resolving));
  }
  return reshape(std::move(resolved), shapeMemories);
}

static bool hasState(const Design &design) {
  return llvm::any_of(design.modules, [](const Module &module) {
    return llvm::any_of(module.cells, [](const Cell &cell) {
      return holdsValue(cell.op) || changesMemory(cell.op);
    });
  });
}

void write(Design lowered, raw_ostream &out) {
  Design design = reshape(std::move(lowered), shapeRegisters);
  if (hasState(design)) {
    const Design flat = flatten(design);
    guardPowerUp(design, flat.top());
    settleControls(design, flat.top());
  }
  floatOutputPins(design.top());
  for (Module &module : design.modules) {
    clockUnclockedRegisters(module);
    splitMaskedWrites(module);
  }
  removeDead(design, true);
  for (Module &module : design.modules)
    applyIdioms(module, design.parts);
  removeDead(design, true);
  writeModules(design, out);
}

} // namespace gatec::verilog
