#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Makes port names unique, and calls the ports that have none "i0", "o0" and so on, or "clk".
void namePlainPorts(Module &module);

} // namespace gatec
