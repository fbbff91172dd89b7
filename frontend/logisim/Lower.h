#pragma once

#include "frontend/logisim/Libraries.h"
#include "ir/Netlist.h"

namespace gatec::logisim {

/// Compiles a circuit, and each that it uses, into a module.
Design lower(Sheet top, Libraries &libraries);

} // namespace gatec::logisim
