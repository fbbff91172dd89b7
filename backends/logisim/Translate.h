#pragma once

#include "backends/logisim/Diagram.h"
#include "ir/Netlist.h"

namespace gatec::circ {

/// Builds any design from the parts of Logisim 2.7.1, a sheet for each module. Outputs show x and E
/// where the design's do, but delays are those of the new parts. A word of over 32 bits takes two
/// wires, and two pins. Refuses what those parts cannot do.
DiagramSet translate(Design design);

} // namespace gatec::circ
