#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

struct LowerOptions {
  /// Let outputs float, where they do in the drawing.
  bool floatingOutputs = true;
  /// Keep the delay of each part, for a circuit that depends on them.
  bool keepDelays = false;
  /// Leave out the logic by which parts act on an x or E that comes and goes.
  bool twoValued = false;
};

/// Turns any design into the two-valued one that the other functions in this folder take.
Design lower(Design design, const LowerOptions &options = {});

/// Writes one self-contained Verilog-2005 file.
void write(Design lowered, raw_ostream &out);

} // namespace gatec::verilog
