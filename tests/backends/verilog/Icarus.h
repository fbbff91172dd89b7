#pragma once

#include "backends/verilog/Verilog.h"
#include "tests/support/Workspace.h"

namespace gatec::test {

/// The Verilog of a design that verilog::lower() made.
std::string printedVerilog(const Design &lowered);
std::string verilogOf(const Design &design, const verilog::LowerOptions &options = {});
/// With rows from the simulator.
std::string testbenchOf(const Design &design);

/// Compiles and runs some Verilog. `generation` is "2005" or "2012", which start up differently.
Outcome runInIcarus(const std::string &verilog, const std::string &generation = "2012");

/// Requires that each design's Verilog gives the simulator's values, all in one run of Icarus.
void checkInIcarus(ArrayRef<Design> designs, const verilog::LowerOptions &options = {});

} // namespace gatec::test
