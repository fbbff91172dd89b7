#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

struct TinyTapeoutProject {
  /// Under a top module with Tiny Tapeout's ports. It is to be saved as src/project.v.
  Design design;
  std::string infoYaml;
};

/// `lowered` has no floating outputs. A chip has no power-up values, so `rst_n` sets them.
TinyTapeoutProject forTinyTapeout(Design lowered, double clockHz);

} // namespace gatec::verilog
