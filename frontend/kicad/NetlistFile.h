#pragma once

#include "frontend/kicad/Board.h"

namespace gatec::kicad {

/// Reads a netlist that KiCad exported, in S-expressions or in XML.
Board readNetlistFile(StringRef text, StringRef path);

} // namespace gatec::kicad
