#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

struct FpgaOptions {
  double boardHz = 12e6;
  /// As in Logisim's Simulate menu: a default Clock takes two ticks for each period.
  double tickHz = 1;
};

/// Moves every register, latch and memory of a lowered design to the board's clock, and adds a top
/// module that synchronises the inputs and divides that clock down to ticks. Warns of each loop of
/// gates, which stays asynchronous.
Design onOneClock(Design lowered, const FpgaOptions &options, std::vector<Diagnostic> &warnings);

/// Lists each bit of the top's ports, for the user to add pin numbers. The extension of `path`
/// chooses the format.
std::string pinConstraints(const Module &top, StringRef path);

} // namespace gatec::verilog
