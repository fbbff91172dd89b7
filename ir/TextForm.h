#pragma once

// The netlist as text, one item a line. docs/architecture.md has the grammar.
//
//   module "counter"
//     %enable = input 1 "enable"
//     %clock = input 1 "clk" kind="clock"
//     %0 = const 1 0
//     ...
//     %count = register 4 %clock %enable %next %0 %0 %zero
//     output %count "count"

#include "ir/Netlist.h"

namespace gatec {

void printDesign(const Design &design, raw_ostream &out);

/// The result is verified. `path` is only for messages.
Design parseDesign(StringRef text, StringRef path = "<text>");

} // namespace gatec
