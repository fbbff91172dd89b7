#pragma once

#include "frontend/logisim/Layout.h"

namespace gatec::logisim {

/// Finds what the wires and tunnels of a sheet join. It gives each port and wire its bundle, says
/// which ports are wired, and makes the bundles, still without widths.
void connectWires(Layout &layout);

} // namespace gatec::logisim
