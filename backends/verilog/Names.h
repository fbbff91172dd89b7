#pragma once

// Labels and tunnel names survive. Any other net is named for what drives it or what it feeds.

#include "backends/Identifiers.h"
#include "backends/verilog/Layout.h"

namespace gatec::verilog {

/// The names of every module and its ports. The top's are those that `info` reports.
std::vector<InterfaceNames> nameInterfaces(const Design &design);

/// The names inside one module.
struct Names {
  /// By cell; empty for those that are never spelt by name.
  std::vector<std::string> cells;
  std::vector<std::string> memories;
  /// By cell: whether its name is a port's, so that the port list declares it.
  std::vector<bool> isPort;
  IdentifierScope scope;
};

Names nameCells(const Design &design, unsigned moduleIndex, const Layout &layout,
                ArrayRef<InterfaceNames> interfaces);

/// "name[7:4]" or "name[3]".
std::string sliceText(StringRef name, unsigned low, unsigned width);

} // namespace gatec::verilog
