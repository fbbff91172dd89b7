#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Rewrites what front ends and resolveValues() lower into the forms that people write, and spells
/// out the operations that Verilog lacks or leaves undefined. Cells may then be up to 128 bits
/// wide, so only removeDead() and the printer may follow.
void applyIdioms(Module &module, ArrayRef<Part> parts);

} // namespace gatec::verilog
