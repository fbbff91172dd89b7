#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Writes one C++17 file that holds the design as a class, and with `withMain` a program that runs
/// it as `gatec sim` does.
void writeCpp(Design design, bool withMain, raw_ostream &out);

} // namespace gatec
