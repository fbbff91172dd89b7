#include "backends/verilog/Verilog.h"

#include "backends/verilog/Delays.h"
#include "backends/verilog/Idioms.h"
#include "backends/verilog/Memories.h"
#include "backends/verilog/ModuleWriter.h"
#include "backends/verilog/PowerUp.h"
#include "backends/verilog/RailPorts.h"
#include "backends/verilog/Registers.h"
#include "passes/netlist/RemoveDead.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/StartingDelays.h"

namespace gatec::verilog {

/// The delays are so short that a test bench in nanoseconds need not allow for them.
constexpr const char *kDelaysOpening =
    R"(// This circuit depends on the delays of its parts. A simulator keeps them; synthesis does not.
`timescale 1ps / 1ps
`ifndef VERILATOR_TIMING
/* verilator timing_off */
`endif

)";
constexpr const char *kDelaysClosing = "\n`timescale 1ns / 1ps\n";

/// Runs a pass on each module, and tidies up if it changed any.
static Design reshape(Design design, bool (&pass)(Module &)) {
  bool changed = false;
  for (Module &module : design.modules)
    changed |= pass(module);
  return changed ? simplify(std::move(design), true) : std::move(design);
}

Design lower(Design design, const LowerOptions &options) {
  if (options.keepDelays)
    llvm::for_each(design.modules, markStartingDelays);
  design = resolveValues(std::move(design), {.keepDelays = options.keepDelays,
                                             .undefinedLoops = options.keepDelays,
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
  for (Module &module : design.modules) {
    closeLatchesFirst(module);
    applyIdioms(module, design.parts);
  }
  removeDead(design, true);
  LineWriter lines(out);
  const bool timed = hasDelays(design);
  if (timed)
    out << kDelaysOpening;
  writeModules(design, timed, lines);
  if (timed)
    out << kDelaysClosing;
}

} // namespace gatec::verilog
