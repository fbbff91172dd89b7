#include "backends/verilog/Verilog.h"

#include "backends/verilog/Idioms.h"
#include "backends/verilog/Memories.h"
#include "backends/verilog/ModuleWriter.h"
#include "backends/verilog/PowerUp.h"
#include "backends/verilog/RailPorts.h"
#include "backends/verilog/Registers.h"
#include "passes/netlist/RemoveDead.h"
#include "passes/netlist/ResolveValues.h"

namespace gatec::verilog {

/// Runs a pass on each module, and tidies up if it changed any.
static Design reshape(Design design, bool (&pass)(Module &)) {
  bool changed = false;
  for (Module &module : design.modules)
    changed |= pass(module);
  return changed ? simplify(std::move(design), true) : std::move(design);
}

Design lower(Design design, const LowerOptions &options) {
  design = resolveValues(std::move(design), {.keepDelays = options.keepDelays,
                                             .showUndefined = false,
                                             .showFloating = options.floatingOutputs,
                                             .keepNamedNets = true,
                                             .strictEdges = false});
  return reshape(narrowRailPorts(std::move(design)), shapeMemories);
}

void write(Design lowered, raw_ostream &out) {
  Design design = reshape(std::move(lowered), shapeRegisters);
  guardPowerUp(design);
  floatOutputPins(design.top());
  for (Module &module : design.modules) {
    clockUnclockedRegisters(module);
    splitMaskedWrites(module);
  }
  removeDead(design, true);
  for (Module &module : design.modules)
    applyIdioms(module, design.parts);
  removeDead(design, true);
  LineWriter lines(out);
  writeModules(design, lines);
}

} // namespace gatec::verilog
