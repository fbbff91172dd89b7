#pragma once

// The symbols that a schematic carries within it, so that it needs no library.

#include "backends/bom/Assembly.h"

namespace gatec::schematic {

/// A transistor or a two-pin part has its ends this far above and below its middle,
constexpr int kHalfHeight = 4;
/// and a gate or base this far to the left.
constexpr int kGateReach = 6;

struct SymbolShape {
  /// For each pin of the component, from the symbol's origin. Absent for a pin that is not shown.
  std::vector<std::optional<Point>> pins;
  /// The corners of a header's or chip's box.
  Point least;
  Point most;
};

std::string symbolName(const bom::Component &component);
SymbolShape shapeOf(const bom::Component &component);
/// The electrical type of a pin, in KiCad's words.
StringRef pinType(const bom::Component::Pin &pin);

void writeSymbol(const bom::Component &component, raw_ostream &out);
/// "VCC", "GND" and "PWR_FLAG".
void writePowerSymbols(raw_ostream &out);

} // namespace gatec::schematic
