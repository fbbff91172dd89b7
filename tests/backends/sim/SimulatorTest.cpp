#include "backends/sim/Simulator.h"

#include "ir/Builder.h"
#include "ir/TextForm.h"
#include "tests/support/SameBehaviour.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

std::string shown(const Simulator &simulator, unsigned port) {
  std::string digits;
  for (unsigned bit = simulator.ports()[port].width; bit-- > 0;)
    digits += simulator.get(port).digit(bit);
  return digits;
}

std::string afterSetting(Simulator &simulator, std::vector<Word> inputs) {
  for (unsigned port = 0; port < inputs.size(); ++port)
    simulator.set(port, inputs[port]);
  REQUIRE(simulator.settle());
  return shown(simulator, inputs.size());
}

Schedule eitherSchedule() { return GENERATE(Schedule::EventDriven, Schedule::Native); }

TEST_CASE("a latch of gates starts as an error, and then holds", "[sim]") {
  Simulator simulator(parseDesign(R"(module "m"
    %s = input 1 "s"
    %r = input 1 "r"
    output %q "q"
    %a = or 1 %r %qn
    %na = not 1 %a
    %q = delay 1 %na 1
    %b = or 1 %s %q
    %nb = not 1 %b
    %qn = delay 1 %nb 1)"),
                      {eitherSchedule()});
  CHECK(afterSetting(simulator, {{0}, {0}}) == "E");
  for (unsigned pass = 0; pass < 3; ++pass) {
    CHECK(afterSetting(simulator, {{1}, {0}}) == "1");
    CHECK(afterSetting(simulator, {{0}, {0}}) == "1");
    CHECK(afterSetting(simulator, {{0}, {1}}) == "0");
    CHECK(afterSetting(simulator, {{0}, {0}}) == "0");
  }
  CHECK(afterSetting(simulator, {{1}, {1}}) == "0");
  simulator.set(0, {0});
  simulator.set(1, {0});
  CHECK_FALSE(simulator.settle());
}

TEST_CASE("a pulse made of delays clocks a counter", "[sim]") {
  Simulator simulator(parseDesign(R"(module "m"
    %a = input 1 "a"
    output %count "count"
    %0 = const 1 0
    %1 = const 1 1
    %one = const 3 1
    %before = delay 1 %a 3
    %pulse = xor 1 %a %before
    %next = add 3 %count %one
    %count = register 3 %pulse %1 %next %0 %0 %one)"),
                      {eitherSchedule()});
  for (const char *count : {"000", "001", "010", "011", "100"})
    CHECK(afterSetting(simulator, {{count[2] == '1'}}) == count);
  CHECK(afterSetting(simulator, {Word::allFloating(1)}) == "100");
  CHECK(afterSetting(simulator, {{1}}) == "100");
  CHECK(afterSetting(simulator, {{0}}) == "101");
}

TEST_CASE("an oscillation names the parts of its loop alone", "[sim]") {
  Simulator simulator(parseDesign(R"(
    part "NAND Gate" "ring" file="a.circ" sheet="main" x=10 y=20
    part "Buffer" "follower" file="a.circ" sheet="main" x=50 y=20
    module "main"
    %run = input 1 "run"
    %both = and 1 %run %q part=1
    %neither = not 1 %both part=1
    %q = delay 1 %neither 1 part=1
    %out = delay 1 %q 1 part=2
    output %out "q")"));
  CHECK(afterSetting(simulator, {{0}}) == "1");
  simulator.set(0, {1});
  REQUIRE_FALSE(simulator.settle());
  CHECK(simulator.oscillation().text() ==
        "a.circ: main (10,20): error: the circuit oscillates: a loop never settles [oscillation]\n"
        "  note: the loop runs through the NAND Gate \"ring\" at (10,20)\n");
  CHECK(afterSetting(simulator, {{0}}) == "1");
}

TEST_CASE("depth alone is no oscillation", "[sim]") {
  Design design{{{"chain"}}};
  Builder ops(design.top());
  Value value = ops.input({"a"});
  for (unsigned stage = 0; stage < 20'001; ++stage)
    value = ops.delay(ops.bitNot(value), 1);
  ops.output({"q"}, value);
  Simulator simulator(design, {eitherSchedule()});
  for (const bool input : {false, true, false})
    CHECK(afterSetting(simulator, {{input}}) == (input ? "0" : "1"));
}

TEST_CASE("a register file runs natively, reset included", "[sim]") {
  Design design{{{"file"}}};
  Builder ops(design.top());
  const Value clock = ops.input({.name = "clk", .kind = kClockKind});
  const Value control = ops.input({.name = "control", .width = 10});
  const Value data = ops.input({.name = "data", .width = 16});
  const Value reset = ops.equals(ops.slice(control, 6, 4), 0);
  std::vector<Value> registers{ops.zeros(16)};
  while (registers.size() < 8)
    registers.push_back(
        ops.flipFlop({clock, ops.choose(reset, ops.zeros(16), data),
                      ops.bitOr({reset, ops.equals(ops.slice(control, 0, 3), registers.size())})}));
  ops.output({"read"}, ops.mux(ops.slice(control, 3, 3), registers));
  Simulator events(design, {Schedule::EventDriven});
  Simulator native(design, {Schedule::Native});
  CHECK(firstDifference(events, native, 1, 2000).empty());
#ifdef __x86_64__
  CHECK(native.eventSteps() < events.eventSteps() / 4);
#endif
}

} // namespace
} // namespace gatec::test
