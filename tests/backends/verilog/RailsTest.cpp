#include "ir/TextForm.h"
#include "tests/backends/verilog/Icarus.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

using Catch::Contains;

/// A two-bit buffer chip, a flip-flop that ignores an undefined input, and a top that holds them.
Design withChips(const std::string &top) {
  return parseDesign(R"(
    module "buffer"
      %on = input 1 "on"
      %a0 = input 1 "a0"
      %a1 = input 1 "a1"
      %y0 = tristate 1 %on %a0
      %y1 = tristate 1 %on %a1
      output %y0 "y0"
      output %y1 "y1"
    module "store"
      %clk = input 1 "clk"
      %d = input 1 "d"
      %off = const 1 0
      %bad = undefined 1 %d
      %good = not 1 %bad
      %plain = taint 1 %d %off %off
      %q = register 1 %clk %good %plain %off %off %off
      output %q "q"
    module "top"
      %clk = input 1 "clk" kind="clock"
      %a = input 1 "a"
      %b = input 1 "b"
      %e = input 1 "e"
      %one = const 1 1
      %stored = instance 0 %clk %d 1
      %q = result 1 %stored 2
      output %q "q"
    )" + top);
}

constexpr const char *kSharedBus = R"(
  %chip = instance 0 %e %a %b
  %y0 = result 1 %chip 3
  %y1 = result 1 %chip 4
  %other = tristate 1 %b %a
  %d = bus 1 %y1 %other
  output %y0 "y0")";

TEST_CASE("a chip whose enable is tied on has no second rail", "[verilog]") {
  const Design design = withChips("%chip = instance 0 %one %a %b\n%d = result 1 %chip 3");
  checkInIcarus(design);
  CHECK_THAT(verilogOf(design),
             !Contains("_undefined") && !Contains("_oe") && !Contains("_floating"));
}

TEST_CASE("outputs that float together share one enable", "[verilog]") {
  const Design design = withChips(kSharedBus);
  checkInIcarus(design);
  CHECK_THAT(verilogOf(design), Contains("assign y_oe = on;") && !Contains("y1_") &&
                                    Contains("if (!d_undefined) q <= d;"));
}

TEST_CASE("in two values, a bus is only a multiplexer and an open input keeps its default",
          "[verilog]") {
  CHECK_THAT(verilogOf(withChips(kSharedBus), {.twoValued = true}),
             !Contains("_undefined") && Contains("always @(posedge clk) q <= d;") &&
                 Contains(" : 1'bz;"));
  checkInIcarus(parseDesign(R"(module "m"
    %a = input 1 "a"
    %open = bus 1
    %one = const 1 1
    %carry = orelse 1 %open %one
    %y = and 1 %a %carry
    output %y "y")"),
                {.twoValued = true});
}

TEST_CASE("a word whose bits float separately is one loop", "[verilog]") {
  const Design design = parseDesign(R"(module "m"
    %a = input 5 "a"
    %off = input 5 "off"
    %y = taint 5 %a %off %off
    %fixed = const 5 10
    %some = taint 5 %a %fixed %fixed
    %steady = taint 5 %fixed %off %off
    output %y "y"
    output %some "some"
    output %steady "steady")");
  checkInIcarus(design);
  CHECK_THAT(verilogOf(design), Contains("assign y[i] = ~off[i] ? a[i] : 1'bz;"));
}

} // namespace
} // namespace gatec::test
