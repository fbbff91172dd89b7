#include "ir/Builder.h"
#include "ir/TextForm.h"
#include "tests/backends/verilog/Icarus.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/Sketch.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

using Catch::Contains;

/// The Verilog of one module in the text form, once Icarus has shown it to be right.
std::string checkedVerilog(const std::string &cells) {
  const Design design = parseDesign("module \"m\"\n" + cells);
  checkInIcarus(design);
  return verilogOf(design);
}

TEST_CASE("a counter reads as a student would write it", "[verilog]") {
  CHECK(checkedVerilog(R"(
    %clk = input 1 "clk" kind="clock"
    %enable = input 1 "enable"
    %off = const 1 0
    %one = const 4 1
    %next = add 4 %count %one
    %count = register 4 %clk %enable %next %off %off %one
    output %count "count")") == R"(module m (
    input  wire       clk,
    input  wire       enable,
    output reg  [3:0] count = 4'd0
);
  always @(posedge clk)
    if (enable) count <= count + 4'd1;
endmodule
)");
}

TEST_CASE("an adder is one sum", "[verilog]") {
  Design design{{{"m"}}};
  Builder ops(design.top());
  const Value a = ops.input({.name = "a", .width = 4}), b = ops.input({.name = "b", .width = 4});
  const Builder::Sum sum = ops.addWithCarry(a, b, ops.input({"cin"}));
  ops.output({"sum"}, sum.value);
  SECTION("with its carry") {
    ops.output({"cout"}, sum.carry);
    CHECK_THAT(verilogOf(design), Contains("assign {cout, sum} = a + b + {3'b0, cin};"));
  }
  SECTION("without") {
    CHECK_THAT(verilogOf(design), Contains("assign sum = a + b + {3'b0, cin};"));
  }
  checkInIcarus(design);
}

TEST_CASE("gates fold into one expression, and tunnels keep their names", "[verilog]") {
  const std::string text = checkedVerilog(R"(
    %a = input 1 "a"
    %b = input 1 "b"
    %c = input 1 "c"
    %both = and 1 %a %b
    %any = or 1 %a %b name="either one"
    %nc = not 1 %c
    %other = and 1 %any %nc
    %y = or 1 %both %other
    output %y "y")");
  CHECK_THAT(text, Contains("wire either_one = a | b;\n  assign y = a & b | either_one & ~c;"));
}

TEST_CASE("a wide multiplexer and a small ROM are case statements", "[verilog]") {
  const std::string text = checkedVerilog(R"(
    memory 24 8 name="table"
    word 0x1 0x3f
    word 0xffffff 0x6
    %s = input 2 "s"
    %a = input 8 "a"
    %address = sext 24 %s
    %word = read 8 %address
    %na = not 8 %a
    %sum = add 8 %a %word
    %y = mux 8 %s %a %word %na %sum
    output %y "y")");
  CHECK_THAT(text, Contains("24'hFFFFFF: table_ = 8'h06;") && Contains("2'd2: select_y = ~a;"));
}

TEST_CASE("a shared bus is a multiplexer inside, and floats only at a pin", "[verilog]") {
  const std::string text = checkedVerilog(R"(
    %a = input 4 "a"
    %b = input 4 "b"
    %ea = input 1 "ea"
    %eb = input 1 "eb"
    %ta = tristate 4 %ea %a
    %tb = tristate 4 %eb %b
    %bus = bus 4 %ta %tb name="shared"
    %inverse = not 4 %bus
    output %bus "pin"
    output %inverse "inverse")");
  CHECK_THAT(text, Contains("shared = ea ? a : b;") && Contains("pin = ea | eb ? shared : 4'bz;") &&
                       Contains("inverse = ~shared;"));
}

TEST_CASE("an input left open shows no second rail where it only has a default", "[verilog]") {
  const Design design = parseDesign(R"(
    module "inner"
      %a = input 1 "a"
      %one = const 1 1
      %y = orelse 1 %a %one
      output %y "y"
    module "outer"
      %open = bus 1
      %placed = instance 0 %open
      %y = result 1 %placed 1
      output %y "y")");
  checkInIcarus(design);
  CHECK_THAT(verilogOf(design), Contains("inner inner_1 (.a(1'b1), .y(y));"));
}

TEST_CASE("power-up is no clock edge, but a preset or an open latch acts at once", "[verilog]") {
  checkedVerilog(R"(
    %clk = input 1 "clk" kind="clock"
    %a = input 1 "a"
    %on = const 1 1
    %off = const 1 0
    %na = not 1 %a
    %gated = xor 1 %clk %na
    %nf = not 1 %f
    %f = register 1 %clk %on %nf %off %off %off trigger=falling
    %ng = not 1 %g
    %g = register 1 %gated %on %ng %off %off %off
    %p = register 1 %clk %on %off %off %na %on
    %l = latch 1 %na %nf
    output %f "falling"
    output %g "gated"
    output %p "preset"
    output %l "latched")");
}

TEST_CASE("a load that is held follows its data, and outlasts a clear", "[verilog]") {
  checkedVerilog(R"(
    %clk = input 1 "clk" kind="clock"
    %load = input 1 "load"
    %clear = input 1 "clear"
    %d = input 3 "d"
    %on = const 1 1
    %next = not 3 %q
    %q = register 3 %clk %on %next %clear %load %d 5
    output %q "q")");
}

TEST_CASE("a latch closes before the signal that closes it changes its data", "[verilog]") {
  checkedVerilog(R"(
    %a = input 1 "a"
    %b = input 1 "b"
    %d = input 1 "d"
    %na = not 1 %a
    %open = or 1 %na %b name="open"
    %data = and 1 %a %d
    %q = latch 1 %open %data
    output %q "q")");
}

TEST_CASE("a huge RAM reads as zeros without being filled", "[verilog]") {
  const std::string text = checkedVerilog(R"(
    memory 18 8
    word 0x1 0x7
    %clk = input 1 "clk" kind="clock"
    %we = input 1 "we"
    %a = input 3 "a"
    %d = input 8 "d"
    %mask = input 8 "mask"
    %address = sext 18 %a
    %q = read 8 %address
    %store = write 0 %clk %we %address %d %mask
    output %q "q")");
  CHECK_THAT(text, Contains("ram [0:262143];") && !Contains("i < 262144"));
}

TEST_CASE("a large ROM is filled a page at a time, and no word twice", "[verilog]") {
  std::string cells = "memory 10 8\n";
  for (unsigned address = 0; address < 1024; address += address == 69 ? 954 : 1)
    cells += formatv("word {0:x} {1:x}\n", address, address % 255 + 1);
  const std::string text =
      checkedVerilog(cells + "%a = input 10 \"a\"\n%y = read 8 %a\noutput %y \"y\"");
  CHECK_THAT(text, Contains("for (i = 0; i < 256;") && Contains("for (page = 256; page < 768;") &&
                       Contains("for (i = 768; i < 1024;"));
}

TEST_CASE("a RAM that can be cleared has a flag for each word", "[verilog]") {
  CHECK_THAT(checkedVerilog(R"(
    memory 9 4
    %clk = input 1 "clk" kind="clock"
    %we = input 1 "we"
    %clear = input 1 "clear"
    %a = input 2 "a"
    %d = input 4 "d"
    %all = const 4 15
    %address = sext 9 %a
    %q = read 4 %address
    %store = write 0 %clk %we %address %d %all
    %wipe = clear 0 %clear
    output %q "q")"),
             Contains("ram_valid <= ram_valid | (1 << "));
}

TEST_CASE("latches whose outputs form a bus are one word", "[verilog]") {
  CHECK_THAT(checkedVerilog(R"(
    %open = input 1 "open"
    %d = input 2 "d"
    %d0 = slice 1 %d 0
    %d1 = slice 1 %d 1
    %q0 = latch 1 %open %d0
    %q1 = latch 1 %open %d1
    %n0 = not 1 %q0
    %n1 = not 1 %q1
    %y = concat 2 %n0 %n1
    output %y "y")"),
             Contains("assign y = ~latch;") && Contains("if (open) latch <= d;"));
}

TEST_CASE("text on the sheet is only ever a comment", "[verilog]") {
  Sketch sketch;
  sketch.input({100, 100}, "a").part("NOT Gate", {200, 100}).output({200, 100}, "y");
  sketch.wire({{100, 100}, {170, 100}});
  sketch.part("Text", {200, 70}, "text=flips a \\");
  sketch.part("Text", {900, 900}, "text=synopsys translate_off");
  Design design = loadDesign(sketch.source());
  for (Part &part : design.parts)
    if (part.place.point == Point{900, 900})
      part.label += "\rendmodule */ `error";
  checkInIcarus(design);
  CHECK_THAT(verilogOf(design), Catch::StartsWith("// - synopsys translate_off\n// endmodule") &&
                                    Contains("  // flips a \\ .\n  assign y = ~a;"));
}

TEST_CASE("lines fit in 100 columns", "[verilog]") {
  for (unsigned seed = 0; seed < 20; ++seed) {
    const std::string text = verilogOf(randomDesign(seed, {200, 32, true, true, false, true}));
    for (auto rest = StringRef(text).split('\n'); !rest.second.empty();
         rest = rest.second.split('\n'))
      if (rest.first.size() > 100)
        FAIL(rest.first.str());
  }
  SUCCEED();
}

TEST_CASE("very deep logic needs no deep stack", "[verilog]") {
  Design design{{{"m"}}};
  Builder ops(design.top());
  const Value a = ops.input({"a"}), b = ops.input({"b"}), c = ops.input({"c"});
  Value chain = a;
  for (unsigned link = 0; link < 50'000; ++link)
    chain = ops.bitXor({ops.bitAnd({chain, b}), c});
  ops.output({"y"}, chain);
  CHECK(StringRef(verilogOf(design)).count("& b") == 50'000);
}

} // namespace
} // namespace gatec::test
