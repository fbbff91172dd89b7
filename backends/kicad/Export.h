#pragma once

#include "backends/bom/Assembly.h"

namespace gatec::schematic {

struct SheetFile {
  std::string name;
  std::string text;
};

/// A KiCad schematic. The root sheet is first, and is called `stem`.kicad_sch; the others go
/// beside it. Without `hierarchical` there is only the root.
std::vector<SheetFile> drawSchematic(const bom::Assembly &assembly, StringRef stem,
                                     bool hierarchical);

/// A netlist for KiCad's PCB editor.
void writeNetlist(const bom::Assembly &assembly, raw_ostream &out);

} // namespace gatec::schematic
