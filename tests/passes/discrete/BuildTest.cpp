#include "passes/discrete/Build.h"

#include "backends/bom/Measures.h"
#include "backends/sim/Simulator.h"
#include "ir/Builder.h"
#include "tests/passes/discrete/SwitchSimulator.h"
#include "tests/support/RandomDesign.h"

#include <catch2/catch.hpp>

#include <llvm/ADT/StringExtras.h>

#include <random>

namespace gatec::test::building {
namespace {

using discrete::BuildOptions;
using discrete::Circuit;
using discrete::Family;

constexpr Family kTransistorFamilies[] = {Family::Cmos, Family::Nmos, Family::Rtl, Family::Nand,
                                          Family::Nor};

Design designOf(function_ref<void(Builder &)> draw) {
  Design design;
  design.modules.push_back({"test"});
  Builder ops(design.top());
  draw(ops);
  return design;
}

Circuit build(const Design &design, BuildOptions options = {}) {
  options.search.effort = Effort::Quick;
  return discrete::buildCircuit(design, options);
}

size_t transistors(const Design &design, const BuildOptions &options = {}) {
  return bom::measure(build(design, options)).transistors();
}

/// Starts with every input at `start`, and any added reset pulsed. Then it changes one input at a
/// time, and returns how the transistors first differ from the design, or "none".
std::string firstFault(const Design &design, const Circuit &circuit, unsigned seed,
                       uint64_t start = 0, unsigned changes = 60) {
  Simulator expected(design);
  SwitchSimulator actual(circuit, seed);
  const ArrayRef<Port> ports = expected.ports();
  std::vector<unsigned> inputs;
  for (unsigned port = 0; port < ports.size(); ++port)
    if (ports[port].isInput()) {
      const uint64_t value = ports[port].isClock() ? 0 : start & lowMask(ports[port].width);
      expected.set(port, {value});
      actual.set(port, value);
      inputs.insert(inputs.end(), ports[port].isClock() ? 3 : 1, port);
    }
  if (circuit.network.ports.size() > ports.size()) {
    actual.set(ports.size(), 1);
    actual.settle();
    actual.set(ports.size(), 0);
  }
  std::mt19937_64 random(seed);
  for (unsigned change = 0; change < changes; ++change) {
    expected.settle();
    if (std::string fault = actual.settle(); !fault.empty())
      return fault;
    for (unsigned port = 0; port < ports.size(); ++port) {
      const Word want = expected.get(port);
      const Word got = actual.get(port);
      if (ports[port].isOutput() &&
          (got.floating != want.floating || ((got.value ^ want.value) & ~want.undefined)))
        return formatv("{0} is wrong after {1} changes", ports[port].name, change);
    }
    const unsigned port = inputs[random() % inputs.size()];
    if (ports[port].isClock())
      expected.tick();
    else
      expected.set(port, {random() & lowMask(ports[port].width)});
    expected.settle();
    actual.set(port, expected.get(port).value);
  }
  return "none";
}

Value pin(Builder &ops, const char *name) { return ops.input({name}); }
Value clockPin(Builder &ops) { return ops.input({.name = "clk", .kind = kClockKind}); }

TEST_CASE("built circuits behave as their designs, in every family and partition", "[build]") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    const bool state = seed % 3;
    const Design design = randomDesign(
        seed, {.cells = 10, .maxWidth = 3, .state = state, .hierarchy = seed % 4 == 3});
    const BuildOptions options{.family = seed % 2 ? kTransistorFamilies[seed % 5] : Family::Cmos,
                               .asDrawn = seed % 7 == 0,
                               .keptLevels = seed % 8 == 3,
                               .addReset = state};
    CAPTURE(seed);
    CHECK(firstFault(design, build(design, options), seed) == "none");
  }
}

TEST_CASE("rewired logic works between storage cells", "[build]") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Design design = randomDesign(seed, {.cells = 14, .maxWidth = 3, .state = true});
    const BuildOptions options{.addReset = true, .search = {.workShare = 0.002}};
    CAPTURE(seed);
    CHECK(firstFault(design, discrete::buildCircuit(design, options), seed) == "none");
  }
}

TEST_CASE("outputs float just when the design's do", "[build]") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Design design = randomDesign(seed, {.cells = 12, .maxWidth = 2, .fourValued = true});
    CAPTURE(seed);
    CHECK(firstFault(design, build(design, {.asDrawn = seed % 4 == 0}), seed) == "none");
  }
  const Design driver = designOf([](Builder &ops) {
    const Value enable = pin(ops, "enable");
    ops.output({"y"}, ops.triState(enable, pin(ops, "a")));
  });
  CHECK(firstFault(driver, build(driver), 1) == "none");
  CHECK(transistors(driver) == 8);
  CHECK_THROWS_WITH(build(driver, {Family::Nmos}), Catch::Contains("the output y can float"));
}

Design oneFlipFlop(bool clear, bool load) {
  return designOf([&](Builder &ops) {
    const Value q = ops.flipFlop({clockPin(ops), pin(ops, "d"), kNoValue,
                                  clear ? ops.bitNot(pin(ops, "clear_n")) : kNoValue,
                                  load ? pin(ops, "set") : kNoValue, ops.ones(1)});
    ops.output({"q"}, q);
    ops.output({"q_n"}, ops.bitNot(q));
  });
}

TEST_CASE("a flip-flop pays only for the controls that it uses", "[build]") {
  CHECK(transistors(oneFlipFlop(false, false)) == 21);
  CHECK(transistors(oneFlipFlop(true, false)) == 24);
  CHECK(transistors(oneFlipFlop(false, true)) == 24);
  CHECK(transistors(oneFlipFlop(false, false), {Family::Nand}) == 26);
}

TEST_CASE("storage cells follow their controls in every family", "[build]") {
  const Design latch = designOf([](Builder &ops) {
    const Value enable = pin(ops, "enable");
    ops.output({"q"}, ops.latch(enable, ops.bitNot(ops.bitAnd({pin(ops, "a"), pin(ops, "b")}))));
  });
  for (Family family : kTransistorFamilies) {
    CAPTURE(discrete::familyName(family).str());
    const Design both = oneFlipFlop(true, true);
    CHECK(firstFault(both, build(both, {family}), 3, 0, 400) == "none");
    CHECK(firstFault(latch, build(latch, {family}), 4, 1, 200) == "none");
  }
}

TEST_CASE("a latch that is opened to be cleared or set does not race as that ends", "[build]") {
  const Design design = designOf([](Builder &ops) {
    const Value clear = pin(ops, "clear");
    const Value set = pin(ops, "set");
    const Value data = ops.bitAnd({ops.bitNot(clear), ops.bitOr({set, pin(ops, "d")})});
    ops.output({"q"}, ops.latch(ops.bitOr({pin(ops, "open"), set, clear}), data));
  });
  for (Family family : kTransistorFamilies)
    CHECK(firstFault(design, build(design, {family}), 8, 1, 400) == "none");
}

TEST_CASE("the gate before a flip-flop joins its first stage", "[build]") {
  const Design design = designOf([](Builder &ops) {
    const Value data = ops.bitNot(ops.bitAnd({pin(ops, "a"), pin(ops, "b")}));
    ops.output({"q"}, ops.flipFlop({clockPin(ops), data}));
  });
  CHECK(transistors(design) == 21 + 4 - 2);
  CHECK(firstFault(design, build(design, {.addReset = true}), 5) == "none");
}

TEST_CASE("a drawn latch keeps the redundant term that makes it safe", "[build]") {
  const Design design = designOf([](Builder &ops) {
    const Value d = pin(ops, "d");
    const Value open = pin(ops, "open");
    const Value q = ops.wire(1);
    ops.connect(q, ops.delay(ops.bitOr({ops.bitAnd({d, open}), ops.bitAnd({q, ops.bitNot(open)}),
                                        ops.bitAnd({d, q})}),
                             1));
    ops.output({"q"}, q);
  });
  for (Family family : kTransistorFamilies)
    CHECK(firstFault(design, build(design, {family}), 6, 1, 200) == "none");
  CHECK(transistors(design) == 3 * 4 + 6 + 2);
}

/// Four flip-flops that pass a single 1 round, and an output that is 1 in no such state.
Design ringCounter(bool hasReset) {
  return designOf([&](Builder &ops) {
    const Value reset = hasReset ? pin(ops, "reset") : ops.zeros(1);
    const Value q = ops.wire(4);
    const Value rotated = ops.concat({ops.bit(q, 3), ops.slice(q, 0, 3)});
    ops.connect(q, ops.flipFlop({.clock = clockPin(ops),
                                 .data = ops.choose(reset, ops.constant(1, 4), rotated),
                                 .initial = 1}));
    ops.output({"third"}, ops.equals(q, 4));
  });
}

TEST_CASE("unreachable states are don't-cares only where a reset keeps them away", "[build]") {
  const Circuit withReset = build(ringCounter(true));
  CHECK_THAT(withReset.notes.at(0), Catch::Contains("never reach"));
  CHECK(bom::measure(withReset).transistors() < transistors(ringCounter(true), {.keptLevels = 1}));
  CHECK_THAT(build(ringCounter(false)).notes.at(0), Catch::Contains("no reset: 4"));
  for (unsigned seed = 0; seed < 8; ++seed)
    CHECK(firstFault(ringCounter(false), build(ringCounter(false), {.addReset = true}), seed) ==
          "none");
}

/// Six cells that are taken by turns, two bits to a cell, and an output that no board can raise.
Design boardGame() {
  return designOf([](Builder &ops) {
    const Value clock = clockPin(ops), second = pin(ops, "second");
    const Value press = ops.input({.name = "press", .width = 6});
    const Value x = ops.wire(6), o = ops.wire(6);
    const Value taken = ops.bitAnd({press, ops.bitNot(ops.bitOr({x, o}))});
    auto hold = [&](Value cells, Value moves) {
      const Value next = ops.bitOr({cells, ops.choose(moves, taken, ops.zeros(6))});
      ops.connect(cells, ops.flipFlop({clock, next}));
    };
    hold(x, ops.bitNot(second));
    hold(o, second);
    ops.output({.name = "x", .width = 6}, x);
    ops.output({.name = "o", .width = 6}, o);
    ops.output({"same"}, ops.bitAnd({ops.input({"show"}), ops.binary(Op::Equal, x, o)}));
    ops.output({"next"}, ops.binary(Op::Equal, x, ops.concat({ops.bit(o, 5), ops.slice(o, 0, 5)})));
    ops.output({"both"}, ops.bitNot(ops.equals(ops.bitAnd({x, o}), 0)));
  });
}

TEST_CASE("a wide design makes use of more unreachable states than SAT can", "[build]") {
  const Circuit circuit =
      discrete::buildCircuit(boardGame(), {.addReset = true, .search = {.workShare = 0.005}});
  CHECK_THAT(circuit.notes.at(0), Catch::Contains("12 flip-flops never reach"));
  CHECK(circuit.network.ports.end()[-2].nets == std::vector{kGround});
  for (unsigned seed = 0; seed < 3; ++seed)
    CHECK(firstFault(boardGame(), circuit, seed) == "none");
}

/// The notes on a flip-flop whose controls `connect` sets. It gets a clock, and two stored bits
/// that change as that rises or, if `onFall`, as it falls.
std::string notesOn(function_ref<void(Builder &, RegisterInputs &, Value, Value)> connect,
                    bool onFall = false) {
  const Design design = designOf([&](Builder &ops) {
    RegisterInputs cell{clockPin(ops), pin(ops, "d")};
    const Value clock = onFall ? ops.bitNot(cell.clock) : cell.clock;
    const Value a = ops.flipFlop({clock, pin(ops, "a")}), b = ops.flipFlop({clock, pin(ops, "b")});
    connect(ops, cell, a, b);
    ops.output({"q"}, ops.flipFlop(cell));
  });
  return llvm::join(build(design).notes, "\n");
}

TEST_CASE("the notes name what real delays and edges could break", "[build]") {
  using Catch::Contains;
  const auto anyRace = Catch::Matches("[^]*(can glitch|just as they store)[^]*");
  auto gateClock = [](Builder &ops, RegisterInputs &cell, Value a, Value) {
    cell.clock = ops.bitAnd({cell.clock, a});
  };
  CHECK_THAT(notesOn([](Builder &, RegisterInputs &cell, Value a, Value) { cell.data = a; }),
             !anyRace && Contains("clean edges of under 100 ns: clk."));
  CHECK_THAT(notesOn(gateClock), Contains("clock or enable can glitch: 1"));
  CHECK_THAT(notesOn(gateClock, true), !anyRace);
  CHECK_THAT(notesOn([](Builder &ops, RegisterInputs &cell, Value a, Value b) {
               cell.clear = ops.bitAnd({a, b});
             }),
             Contains("clear or set can glitch: 1"));
  CHECK_THAT(notesOn([](Builder &, RegisterInputs &cell, Value a, Value b) {
               cell.clock = a;
               cell.data = b;
             }),
             Contains("just as they store it: 1"));
  CHECK_THAT(notesOn([](Builder &ops, RegisterInputs &cell, Value, Value) {
               cell.clock = ops.input({.name = "step", .kind = "button"});
             }),
             Contains("will not work as they are: step."));
}

TEST_CASE("as drawn, each gate is its usual cell, and equal gates stay apart", "[build]") {
  Design design = designOf([](Builder &ops) {
    const Value a = pin(ops, "a");
    const Value b = pin(ops, "b");
    ops.part = 1;
    const Value first = ops.bitNot(a);
    ops.part = 2;
    const Value second = ops.bitNot(a);
    ops.part = 3;
    ops.output({"y"}, ops.bitAnd({first, second, b}));
  });
  design.parts.resize(4);
  CHECK(transistors(design, {.asDrawn = true}) == 2 + 2 + 8);
  CHECK(transistors(design) == 6);
}

TEST_CASE("a large RAM is left to a chip, and a small one is built", "[build]") {
  auto ram = [](unsigned addressWidth) {
    return designOf([&](Builder &ops) {
      const unsigned memory = ops.addMemory({"ram", addressWidth, 2});
      const Value address = ops.input({"address", Direction::Input, addressWidth});
      ops.writeMemory(memory, {clockPin(ops), pin(ops, "write"), address,
                               ops.input({"in", Direction::Input, 2})});
      ops.output({"out"}, ops.readMemory(memory, address));
    });
  };
  const Circuit small = build(ram(2), {.addReset = true});
  CHECK(bom::measure(small).storedBits == 8);
  CHECK(firstFault(ram(2), small, 7, 0, 200) == "none");
  const Circuit large = build(ram(16));
  CHECK(large.memoryChips.size() == 1);
  CHECK_THAT(large.notes.at(0), Catch::Contains("listed as a chip"));
  CHECK_THROWS_WITH(build(ram(16), {.ram = discrete::RamStyle::Cells}),
                    Catch::Contains("cannot be built from cells"));
}

} // namespace
} // namespace gatec::test::building
