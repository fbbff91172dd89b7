#pragma once

namespace gatec::test::building {

constexpr const char *kFullAdder = R"(.model adder
.inputs a b c
.outputs sum carry
.names a b c sum
100 1
010 1
001 1
111 1
.names a b c carry
11- 1
1-1 1
-11 1
.end
)";

/// Outputs that are an input, a rail or each other, an unread input, and names that SPICE or KiCad
/// would take for something else.
constexpr const char *kAwkwardPorts = R"(.model awkward
.inputs a vdd gnd spare
.outputs same one zero y copy
.names a same
1 1
.names one
1
.names zero
.names a vdd gnd y
110 0
.names y copy
1 1
.end
)";

constexpr const char *kCounter = R"(module "counter"
  %reset = input 1 "reset"
  %clock = input 1 "clk" kind="clock"
  %0 = const 1 0
  %1 = const 1 1
  %zero = const 4 0
  %one = const 4 1
  %next = add 4 %count %one
  %count = register 4 %clock %1 %next %reset %0 %zero
  output %count "count"
)";

} // namespace gatec::test::building
