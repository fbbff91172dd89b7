#pragma once

#include "backends/verilog/Layout.h"

namespace gatec::verilog {

/// The text on a sheet. Each paragraph goes with the statement for the part that it stands beside.
struct Notes {
  Notes(const Design &design, const Module &module, const Layout &layout);

  /// What stands beside no part, in reading order.
  std::string heading;
  /// By the cell that a statement defines.
  std::map<Value, std::string> beside;
};

} // namespace gatec::verilog
