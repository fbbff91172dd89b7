#pragma once

#include "backends/logisim/Diagram.h"

namespace gatec::circ {

/// Arranges each sheet, and writes them all as one file for Logisim 2.7.1. `measure` is asked
/// about built-in parts only.
void writeCirc(const DiagramSet &diagrams, const Measure &measure, raw_ostream &out);

} // namespace gatec::circ
