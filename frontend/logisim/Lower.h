#pragma once

#include "frontend/logisim/Libraries.h"
#include "ir/Netlist.h"

namespace gatec::logisim {

/// Compiles a circuit, and each that it uses, into a module. With `showBundles`, the top ends with
/// one more output for each of its bundles that has a width.
Design lower(Sheet top, Libraries &libraries, bool showBundles = false);

} // namespace gatec::logisim
