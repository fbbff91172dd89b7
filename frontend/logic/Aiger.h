#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Reads binary or ASCII AIGER. Ports are one bit wide, inputs first, in the file's order, and
/// bad-state properties count as outputs. Latches sample as the clock rises.
Design readAiger(StringRef bytes, StringRef path);

} // namespace gatec
