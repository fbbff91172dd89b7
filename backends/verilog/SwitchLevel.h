#pragma once

#include "ir/TransistorNetwork.h"

namespace gatec::verilog {

/// Writes a module of `nmos` and `pmos` primitives, a stage at a time. A transistor that conducts
/// both ways is a `tranif`, and a resistor to a rail is a `pullup` or `pulldown`.
void writeTransistors(const TransistorNetwork &network, raw_ostream &out);

} // namespace gatec::verilog
