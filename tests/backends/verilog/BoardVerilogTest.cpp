#include "tests/backends/verilog/Icarus.h"
#include "tests/frontend/kicad/Sketch.h"

#include <catch2/catch.hpp>

namespace gatec::test {

TEST_CASE("a board powers up in Icarus as it does in the simulator", "[verilog]") {
  const std::string board =
      GENERATE("J1 Conn 1=s 2=r 3=q 4=p; U1 74HC02 1=q 2=r 3=p 4=p 5=s 6=q",
               "J1 Conn 1=c 2=q; U1 74HC74 1=VCC 2=GND 3=c 4=set 5=q; R1 R/10k 1=set 2=VCC; C1 C "
               "1=set 2=GND",
               "J1 Conn 1=c 2=q; U1 74HC74 1=VCC 2=GND 3=c 4=set 5=q; U2 74HC04 1=up 2=set;"
               "R1 R/10k 1=up 2=GND; C1 C 1=up 2=VCC");
  const Workspace work;
  const Outcome made = work.gatec(
      {"verilog", work.write("top.kicad_sch", sketch(board)), "--testbench", work.path("bench.v")});
  CAPTURE(board, made.out, made.err);
  REQUIRE(made.status == 0);
  CHECK_THAT(made.out, Catch::Contains("=== 1'b1"));
  CHECK_THAT(runInIcarus(made.out + work.read("bench.v")).out, Catch::Contains("PASSED"));
}

TEST_CASE("the text on a KiCad sheet heads its module", "[verilog]") {
  const SketchedProject project(
      "J1 Conn 1=a 2=y; U1 74HC04 1=a 2=y; (text \"Flips a\\nand no more\" (at 9 9 0))");
  CHECK_THAT(verilogOf(loadDesign(project.source())),
             Catch::StartsWith("// Flips a\n// and no more\nmodule "));
}

} // namespace gatec::test
