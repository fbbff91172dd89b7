#pragma once

// What stands around the modules of the drawing, in the few files that need anything.

#include "backends/verilog/Names.h"

namespace gatec::verilog {

/// The names of two small modules, which differ from those of the drawing.
struct HelperModules {
  explicit HelperModules(ArrayRef<InterfaceNames> interfaces);

  std::string filter, delay;
};

/// Whether a cell is written as a copy of a helper module.
bool usesHelper(const Cell &cell);

/// Writes the notes, directives and helper modules that the design calls for.
void writePreamble(const Design &design, const HelperModules &helpers, raw_ostream &out);
void writeClosing(const Design &design, raw_ostream &out);

} // namespace gatec::verilog
