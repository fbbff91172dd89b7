#include "backends/verilog/Fpga.h"
#include "backends/verilog/InputWalk.h"
#include "backends/verilog/SwitchLevel.h"
#include "backends/verilog/TinyTapeout.h"
#include "backends/verilog/Verilog.h"
#include "ir/TextForm.h"
#include "tests/backends/verilog/Icarus.h"
#include "tests/support/RandomDesign.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

constexpr const char *kRippleCounter = R"(module "ripple"
  %clk = input 1 "clk" kind="clock"
  %on = const 1 1
  %off = const 1 0
  %n0 = not 1 %q0
  %q0 = register 1 %clk %on %n0 %off %off %off 1
  %n1 = not 1 %q1
  %q1 = register 1 %q0 %on %n1 %off %off %off trigger=falling
  %q = concat 2 %q0 %q1
  output %q "q")";

Design onBoard(const Design &design, verilog::FpgaOptions options) {
  std::vector<Diagnostic> warnings;
  return verilog::onOneClock(verilog::lower(design, {.floatingOutputs = false}), options, warnings);
}

TEST_CASE("on one clock, a design with gated clocks and latches behaves as before", "[verilog]") {
  constexpr unsigned kBoardTicksToSettle = 60;
  for (unsigned seed = 0; seed < 40; ++seed) {
    const Design drawn =
        randomDesign(seed, {.state = true, .races = true, .hierarchy = seed % 2 != 0});
    // The clock becomes a pin, so that the test need not count the divider's cycles.
    Design settled = verilog::lower(drawn);
    for (Port &port : settled.top().ports)
      port.kind = kPinKind;
    Design clocked = onBoard(settled, {});
    if (clocked.modules.size() == settled.modules.size())
      continue; // all its state was folded away
    clocked.top().ports.front().kind = kClockKind;
    Simulator before(settled), after(clocked);
    verilog::InputWalk walk(before.ports());
    for (unsigned step = 0; step < 60 && walk.applyTo(before); ++step, walk.advance()) {
      for (unsigned port : walk.inputs)
        after.set(port + 1, walk.values[port]);
      REQUIRE((after.settle() && after.tick(kBoardTicksToSettle)));
      for (unsigned port = 0; port < before.ports().size(); ++port)
        if (after.get(port + 1) != before.get(port))
          FAIL("seed " << seed << ", step " << step << ", port " << port);
    }
  }
}

TEST_CASE("the FPGA form has one clock, and ticks at the rate asked for", "[verilog]") {
  const std::string text = printedVerilog(onBoard(parseDesign(kRippleCounter), {1000, 100}));
  CHECK(StringRef(text).count("always") == StringRef(text).count("always @(posedge board_clk)"));
  const Outcome run = runInIcarus(text + R"(
    module bench; reg board_clk = 0; wire [1:0] q; ripple_fpga dut(.*);
      initial repeat (5) begin $write(q); repeat (40) #1 board_clk = ~board_clk; end
    endmodule)");
  CHECK(run.out == "12301");
  CHECK_THROWS_WITH(onBoard(parseDesign(kRippleCounter), {1000, 900}),
                    Catch::Contains("up to 500 ticks"));
}

TEST_CASE("on one clock, a RAM is read through a register and still in time", "[verilog]") {
  const Design design = parseDesign(R"(module "chase"
    memory 8 8
    word 0x0 0x7
    word 0x7 0x9
    word 0x9 0x2
    word 0x2 0x5
    %clk = input 1 "clk" kind="clock"
    %we = input 1 "we"
    %on = const 1 1
    %off = const 1 0
    %all = const 8 255
    %first = read 8 %q
    %second = read 8 %first
    %q = register 8 %clk %on %second %off %off %all
    %store = write 0 %clk %we %q %q %all
    output %q "q")");
  const std::string text = printedVerilog(onBoard(design, {300, 100}));
  CHECK(StringRef(text).count("<= ram[") == 2);
  CHECK(runInIcarus(text + R"(
    module bench; reg board_clk = 0, we = 0; wire [7:0] q; chase_fpga dut(.*);
      initial repeat (3) begin #1 $write("%0d", q); repeat (12) #1 board_clk = ~board_clk; end
    endmodule)")
            .out == "095");
}

TEST_CASE("a pin template lists each bit", "[verilog]") {
  const Design design = parseDesign(kRippleCounter);
  CHECK_THAT(verilog::pinConstraints(design.top(), "a.PCF"),
             Catch::Contains("# set_io q[1] PIN\n"));
  CHECK_THROWS_WITH(verilog::pinConstraints(design.top(), "a.txt"), Catch::Contains(".xdc"));
}

TEST_CASE("Tiny Tapeout's reset gives the power-up values", "[verilog]") {
  const verilog::TinyTapeoutProject project =
      verilog::forTinyTapeout(verilog::lower(parseDesign(kRippleCounter)), 50);
  CHECK_THAT(project.infoYaml, Catch::Contains("top_module: \"tt_um_ripple\"") &&
                                   Catch::Contains("uo[1]: \"q[1]\"") &&
                                   Catch::Contains("clock_hz: 50\n"));
  CHECK(runInIcarus(printedVerilog(project.design) + R"(
    module bench; reg clk = 0, rst_n = 1, ena = 1; reg [7:0] ui_in = 0, uio_in = 0;
      wire [7:0] uo_out, uio_out, uio_oe; tt_um_ripple dut(.*);
      initial begin
        repeat (4) #1 clk = ~clk;
        #1 $write("%0d", uo_out); rst_n = 0; #1 rst_n = 1; #1 $write("%0d%0d", uo_out, uio_oe);
      end
    endmodule)")
            .out == "310");
}

TEST_CASE("Tiny Tapeout's shared pins take what does not fit, up to their number", "[verilog]") {
  auto wires = [](unsigned width) {
    return verilog::forTinyTapeout(
        parseDesign(formatv("module \"m\"\n%a = input {0} \"a\"\noutput %a \"y\"", width).str()),
        1);
  };
  CHECK_THAT(printedVerilog(wires(11).design),
             Catch::Contains(".a({uio_in[2:0], ui_in})") && Catch::Contains("uio_oe = 8'd56"));
  CHECK_THROWS_WITH(wires(13), Catch::Contains("13 input and 13 output bits"));
}

TEST_CASE("a transistor that conducts both ways is written so", "[verilog]") {
  TransistorNetwork bridge{"bridge"};
  SmallVector<Net> in;
  for (unsigned index = 0; index < 5; ++index)
    in.push_back(bridge.addNet());
  const Net y = bridge.addNet(), left = bridge.addNet(), right = bridge.addNet();
  bridge.ports = {{{.name = "a", .width = 5}, {in.begin(), in.end()}},
                  {{"y", Direction::Output}, {y}}};
  using Kind = Device::Kind;
  bridge.devices = {{Kind::Nmos, in[0], left, y},        {Kind::Nmos, in[1], y, right},
                    {Kind::Nmos, in[2], left, right},    {Kind::Nmos, in[3], left, kGround},
                    {Kind::Nmos, in[4], right, kGround}, {Kind::Resistor, kGround, y, kSupply}};
  std::string text;
  llvm::raw_string_ostream out(text);
  verilog::writeTransistors(bridge, out);
  CHECK(StringRef(text).count("nmos ") == 4);
  CHECK(runInIcarus(text + R"(
    module bench; reg [4:0] a; wire y; bridge dut(.*);
      initial begin
        a = 5'b10101; #1 $write(y); a = 5'b01110; #1 $write(y); a = 5'b10001; #1 $write(y);
      end
    endmodule)")
            .out == "001");
}

} // namespace
} // namespace gatec::test
