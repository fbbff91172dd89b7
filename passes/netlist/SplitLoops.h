#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Breaks the words in each loop of a resolved design into bits, and simplifies. A loop that only
/// seemed one, as when each bit of a bus feeds the next, is then gone.
Design splitLoops(Design design);

} // namespace gatec
