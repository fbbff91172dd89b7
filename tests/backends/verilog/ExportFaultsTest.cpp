// Drawings on which other tools' Verilog has been wrong, or has not compiled.

#include "backends/Identifiers.h"
#include "tests/backends/verilog/Icarus.h"
#include "tests/support/Sketch.h"

#include <catch2/catch.hpp>
#include <llvm/Support/MathExtras.h>

namespace gatec::test {
namespace {

/// Runs `steps` on a drawing's Verilog, with a variable for each port, and returns what it writes.
std::string driveVerilog(const Sketch &sketch, const std::string &steps) {
  const Design design = loadDesign(sketch.source());
  const InterfaceNames names = interfaceNames(design.top());
  std::string bench = "module bench;\n";
  for (auto [port, name] : llvm::zip(design.top().ports, names.ports))
    bench += formatv(port.isInput() ? "reg [{0}:0] {1} = 0;\n" : "wire [{0}:0] {1};\n",
                     port.width - 1, name);
  bench += names.module + " dut(.*);\ninitial begin #1 " + steps + " end\nendmodule\n";
  return runInIcarus(verilogOf(design) + bench).out;
}

TEST_CASE("a borrow-in is not widened before it is used", "[verilog]") {
  Sketch sketch;
  sketch.part("Subtractor", {200, 100}, "width=4")
      .input({160, 90}, "a", 4)
      .input({160, 110}, "b", 4);
  sketch.input({180, 80}, "bin").output({200, 100}, "d", 4).output({180, 120}, "borrow");
  CHECK(driveVerilog(sketch, R"(b = 1; #1 $write("%0d %0d, ", d, borrow);
                                a = 5; bin = 1; #1 $write("%0d %0d", d, borrow);)") == "15 1, 3 0");
}

TEST_CASE("shifters of every size and kind compile and match", "[verilog]") {
  std::vector<Design> designs;
  for (auto [width, distance] : {std::pair(2U, 1U), {32, 5}, {64, 6}})
    for (const char *kind : {"ll", "lr", "ar", "rl", "rr"}) {
      Sketch sketch("4.1.0", formatv("shift_{0}_{1}", kind, width).str());
      sketch.part("Shifter", {200, 100}, formatv("width={0};shift={1}", width, kind).str());
      sketch.input({160, 90}, "a", width)
          .input({160, 110}, "by", distance)
          .output({200, 100}, "y", width);
      designs.push_back(loadDesign(sketch.source()));
    }
  checkInIcarus(designs);
}

TEST_CASE("a multiplexer of single bits compiles", "[verilog]") {
  Sketch sketch;
  sketch.part("Multiplexer", {200, 100}).input({170, 90}, "a").input({170, 110}, "b");
  sketch.input({180, 120}, "s").output({200, 100}, "y");
  CHECK(driveVerilog(sketch, "a = 1; #1 $write(y); s = 1; #1 $write(y);") == "10");
}

TEST_CASE("a shift register may leave taps unused", "[verilog]") {
  Sketch sketch;
  sketch.part("Shift Register", {200, 100}, "length=4")
      .input({200, 100}, "d")
      .input({200, 110}, "c");
  sketch.output({220, 120}, "first").output({240, 120}, "third").output({250, 120}, "last");
  CHECK(driveVerilog(sketch, R"(d = 1; repeat (4) begin #1 c = 1; #1 c = 0; d = 0;
                                $write("%b ", {first, third, last}); end)") == "100 000 010 001 ");
}

TEST_CASE("a priority encoder has all its inputs, and gives the highest that is set", "[verilog]") {
  const int bits = GENERATE(1, 3, 5);
  const int inputs = 1 << bits;
  Sketch sketch;
  sketch.part("Priority Encoder", {400, 400}, formatv("select={0}", bits).str());
  sketch.output({400, 400}, "y", bits);
  std::string all;
  for (int index = 0; index < inputs; ++index) {
    sketch.input({360, 400 - 5 * inputs + 10 * (index + 1)}, formatv("i{0}", index).str());
    all = formatv("i{0}{1}{2}", index, index ? ", " : "", all);
  }
  std::string steps, wanted;
  for (uint64_t count = 1; count < (bits == 5 ? 33U : 1U << inputs); ++count) {
    const uint64_t pattern = bits == 5 ? lowMask(count) : count;
    steps += "{" + all + formatv("} = 32'd{0}; #1 $write(\"%0d \", y);\n", pattern).str();
    wanted += std::to_string(llvm::Log2_64(pattern)) + " ";
  }
  CHECK(driveVerilog(sketch, steps) == wanted);
}

/// Puts a chip of 16 pins at (200,200), and returns where a pin is.
Point dipPin(int number) {
  return number <= 8 ? Point{190 + 20 * number, 230} : Point{530 - 20 * number, 170};
}

TEST_CASE("the 74139's outputs and enable are active low", "[verilog]") {
  Sketch sketch("4.1.0");
  sketch.part("74139", {200, 200})
      .input(dipPin(1), "g")
      .input(dipPin(2), "a")
      .input(dipPin(3), "b");
  for (int index = 0; index < 4; ++index)
    sketch.output(dipPin(4 + index), formatv("y{0}", index).str());
  CHECK(driveVerilog(sketch, R"(repeat (5) begin $write("%b ", {y3, y2, y1, y0});
                                {g, b, a} = {g, b, a} + 1; #1; end)") ==
        "1110 1101 1011 0111 1111 ");
}

TEST_CASE("the 7485 compares", "[verilog]") {
  Sketch sketch("4.1.0");
  sketch.part("7485", {200, 200});
  for (auto [pin, name] : {std::pair(10, "a0"),
                           {12, "a1"},
                           {13, "a2"},
                           {15, "a3"},
                           {9, "b0"},
                           {11, "b1"},
                           {14, "b2"},
                           {1, "b3"},
                           {2, "was_less"},
                           {3, "was_equal"},
                           {4, "was_more"}})
    sketch.input(dipPin(pin), name);
  sketch.output(dipPin(5), "more").output(dipPin(6), "equal").output(dipPin(7), "less");
  CHECK(driveVerilog(sketch, R"(was_equal = 1; #1 $write("%b ", {more, equal, less});
                                a1 = 1; #1 $write("%b ", {more, equal, less});
                                b3 = 1; #1 $write("%b", {more, equal, less});)") == "010 100 001");
}

TEST_CASE("a splitter whose bus goes nowhere leaves the module whole", "[verilog]") {
  Sketch sketch;
  sketch.part("Splitter", {200, 100}).input({220, 80}, "a").input({220, 90}, "b");
  sketch.wire({{220, 80}, {300, 80}}).output({300, 80}, "y");
  CHECK(driveVerilog(sketch, "$write(y); a = 1; #1 $write(y);") == "01");
}

TEST_CASE("a RAM is written, read, cleared and read again", "[verilog]") {
  Sketch sketch;
  sketch.part("RAM", {300, 100}, "addrWidth=4;bus=separate").input({160, 100}, "address", 4);
  sketch.input({160, 120}, "d", 8).input({230, 140}, "c").input({270, 140}, "clear");
  sketch.output({300, 100}, "q", 8);
  CHECK(driveVerilog(sketch, R"(address = 3; d = 42; #1 $write("%0d ", q);
                                c = 1; #1 c = 0; $write("%0d ", q);
                                clear = 1; #1 clear = 0; #1 $write("%0d", q);)") == "0 42 0");
  checkInIcarus(loadDesign(sketch.source()));
}

TEST_CASE("a ROM may have the name of its circuit", "[verilog]") {
  Sketch sketch("4.1.0", "PROGRAM");
  sketch.part("ROM", {300, 100},
              "label=PROGRAM;appearance=classic;addrWidth=2;contents=addr/data: 2 8\n1 2 3 4");
  sketch.input({300, 110}, "a", 2).output({540, 160}, "q", 8);
  CHECK(driveVerilog(sketch, R"(a = 2; #1 $write("%0d", q);)") == "3");
}

} // namespace
} // namespace gatec::test
