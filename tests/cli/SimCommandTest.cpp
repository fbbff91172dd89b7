#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

/// Counts rising edges, shows the RAM word at the count, and halts at 3.
constexpr const char *kCountingMachine = R"(
module "inner"
  %a = input 4 "a b"
  output %a "same"
module "main"
  memory 4 8 name="data"
  %hold = input 1 "hold"
  %clk = input 1 "clk" kind="clock"
  output %word "word"
  output %halt "halt"
  %0 = const 1 0
  %one = const 4 1
  %three = const 4 3
  %run = not 1 %hold
  %next = add 4 %count %one
  %count = register 4 %clk %run %next %0 %0 %one name="count"
  %copy = instance 0 %count name="probe"
  %word = read 8 %count
  %store = write 0 %clk %0 %count %word %word
  %halt = eq 1 %count %three
)";

TEST_CASE("sim follows a stimulus, ticks, and runs to a halt pin", "[sim]") {
  const Workspace work;
  const std::string design = work.write("m.ir", kCountingMachine);
  const std::string image = work.write("image.txt", "v2.0 raw\n10 2*25 ff\n");
  CHECK(work.gatec({"sim", design, "--load", image, "--stimulus", "-"},
                   "<tick>,hold\n0,0\n2,1\n1,0\n4,0\n")
            .out == "hold,word,halt\n0,00010000,0\n1,00010000,0\n0,00100101,0\n0,11111111,1\n");
  CHECK(work.gatec({"sim", design, "--load", "data=" + image, "--ticks", "1", "--format", "text"})
            .out == "hold |     word halt\n--------------------\n   0 | 00100101    0\n");
  CHECK(work.gatec({"sim", design, "--load", image, "--halt", "--format", "logisim"}).out ==
        "0001 0000\n0010 0101\n1111 1111\n");
  const Outcome late = work.gatec({"sim", design, "--halt", "--ticks", "4"});
  CHECK(late.status == 1);
  CHECK_THAT(late.err, Catch::Contains("no halt within 4 ticks"));
}

TEST_CASE("sim writes a waveform with the hierarchy and names", "[sim]") {
  const Workspace work;
  REQUIRE(work.gatec({"sim", work.write("m.ir", kCountingMachine), "--ticks", "3", "--vcd",
                      work.path("m.vcd")})
              .status == 0);
  const std::string dump = work.read("m.vcd");
  CHECK_THAT(dump, Catch::Contains("$var wire 4 f count [3:0] $end\n$scope module probe $end\n"
                                   "$var wire 4 g a_b [3:0] $end\n"));
  CHECK_THAT(dump, Catch::EndsWith("#3\n1c\nb0010 f\nb0010 g\n"));
}

TEST_CASE("sim prints a TTY and types into a keyboard", "[sim]") {
  const Workspace work;
  const std::string design = work.write("echo.ir", R"(module "echo"
    %clk = input 1 "clk" kind="clock"
    %key = input 8 "key" kind="keyboard"
    output %count "reads" kind="keyboard-reads"
    output %screen "screen" kind="tty"
    %0 = const 1 0
    %one = const 8 1
    %letter = slice 7 %key
    %waiting = slice 1 %key 7
    %next = add 8 %count %one
    %count = register 8 %clk %waiting %next %0 %0 %one
    %last = register 7 %clk %waiting %letter %0 %0 %letter
    %screen = concat 15 %last %count)");
  CHECK(work.gatec({"sim", design, "--tty", "--ticks", "100"}, "Hello\n").out == "Hello\n");
  CHECK(work.gatec({"sim", design, "--tty", "--ticks", "100"}, "Hello").out == "Hello\n");
  CHECK(work.gatec({"sim", design, "--tty", "--ticks", "100"}, "").out.empty());
}

TEST_CASE("sim does not wait for what a circuit cannot give", "[sim]") {
  const Workspace work;
  const std::string design = work.write("still.csv", "go,|,halt\n0,|,0\n1,|,1\n");
  const Outcome clockless = work.gatec({"sim", design, "--halt"});
  CHECK(clockless.status == 1);
  CHECK_THAT(clockless.err, Catch::Contains("no Clock"));
  const Outcome mute = work.gatec({"sim", design, "--tty"});
  CHECK(mute.status == 2);
  CHECK_THAT(mute.err, Catch::Contains("no TTY or keyboard"));
}

TEST_CASE("a bad stimulus leaves the output file as it was", "[sim]") {
  const Workspace work;
  const Outcome outcome =
      work.gatec({"sim", work.write("m.ir", kCountingMachine), "--stimulus",
                  work.write("rows.txt", "hold\n1\n7\n"), "-o", work.write("out.csv", "kept")});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("rows.txt:3: error: \"7\" is not a 1-bit value"));
  CHECK(work.read("out.csv") == "kept");
}

TEST_CASE("info lists ports, hierarchy and state", "[sim]") {
  const Workspace work;
  CHECK(work.gatec({"info", work.write("m.ir", kCountingMachine)}).out == R"(main

Ports
  input   1  hold
  input   1  clk (clock)
  output  8  word
  output  1  halt

Subcircuits
          1  inner

State
          4  flip-flop bits
          0  latch bits
          1  memory of 16 8-bit words: data
)");
  CHECK_THAT(work.gatec({"info", work.path("m.ir"), "--json"}).out,
             Catch::Contains("\"clock\": \"clk\"") && !Catch::Contains("\"name\": \"clk\""));
}

} // namespace
} // namespace gatec::test
