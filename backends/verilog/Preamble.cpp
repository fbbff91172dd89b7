#include "backends/verilog/Preamble.h"

#include "backends/verilog/Delays.h"
#include "backends/verilog/RailPorts.h"
#include "backends/verilog/Settling.h"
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

constexpr const char *kRailsNote =
    R"(// In the drawing, some parts act on a value that floats (x) or is in error (E), as a register does
// by ignoring it. Ports that end in _undefined or _floating say which bits are so.
// `gatec verilog --two-valued` leaves that logic out.

)";

constexpr const char *kSettledMacro =
    R"(// In a simulator, makes a latch wait until the gates that it reads have settled.
`ifdef VERILATOR
`define SETTLED
`else
`define SETTLED #0
`endif

)";

// `awake` stands in for the change at time 0, which an always block may miss.
constexpr const char *kFilterModule =
    R"(// In hardware, a wire. In a simulator, it waits until the gates behind `in` have settled, so that a
// clock made by gates neither flickers nor runs ahead of its data.
module {0} #(parameter WIDTH = 1) (
    input  wire [WIDTH-1:0] in,
    output reg  [WIDTH-1:0] out
);
`ifdef VERILATOR
  always @* out = in;
`else
  reg awake;
  initial #0 awake = 1'b1;
  always @(in or awake) #0 out = in;
`endif
endmodule

)";

// The last picosecond is an assign, so that it ends along with the delays of the gates.
constexpr const char *kDelayModule =
    R"(// Unlike `assign #TIME`, this passes on a pulse that is shorter than the delay.
module {0} #(parameter WIDTH = 1, TIME = 2) (
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
`ifdef VERILATOR
  assign #TIME out = in;
`else
  reg awake;
  reg [WIDTH-1:0] early;
  initial #0 awake = 1'b1;
  always @(in or awake) early <= #(TIME - 1) in;
  assign #1 out = early;
`endif
endmodule

)";

HelperModules::HelperModules(ArrayRef<InterfaceNames> interfaces) {
  IdentifierScope modules;
  for (const InterfaceNames &names : interfaces)
    modules.reserve(names.module);
  filter = modules.claim(interfaces.back().module + "_settle");
  delay = modules.claim(interfaces.back().module + "_delay");
}

bool usesHelper(const Cell &cell) {
  return cell.op == Op::Delay && cell.parameter != 1 && !delayStartsLow(cell);
}

static bool anyCell(const Design &design, bool (&test)(const Cell &)) {
  return llvm::any_of(design.modules,
                      [&](const Module &module) { return llvm::any_of(module.cells, test); });
}

static bool isLongDelay(const Cell &cell) { return usesHelper(cell) && !isFilter(cell); }

void writePreamble(const Design &design, const HelperModules &helpers, raw_ostream &out) {
  if (showsUndefinedBits(design))
    out << kRailsNote;
  if (hasDelays(design))
    out << kDelaysOpening;
  if (anyCell(design, waitsToSettle))
    out << kSettledMacro;
  if (anyCell(design, isFilter))
    out << formatv(kFilterModule, helpers.filter);
  if (anyCell(design, isLongDelay))
    out << formatv(kDelayModule, helpers.delay);
}

void writeClosing(const Design &design, raw_ostream &out) {
  if (hasDelays(design))
    out << "\n`timescale 1ns / 1ps\n";
}

} // namespace gatec::verilog
