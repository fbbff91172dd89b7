#include "passes/cmos/Map.h"

#include "passes/evaluate/Patterns.h"
#include "tests/passes/cmos/SwitchRules.h"
#include "tests/support/RandomLogic.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

LogicGraph logicToMap(unsigned inputs, function_ref<Bits(LogicGraph &, const Bits &)> build) {
  LogicGraph graph;
  const Bits bits = graph.addInput({.width = inputs});
  graph.addOutput({}, build(graph, bits));
  return graph;
}

Bits addFullAdder(LogicGraph &graph, const Bits &in) {
  const Signal half = graph.addXor(in[0], in[1]);
  return {graph.addXor(half, in[2]), graph.addMux(half, in[2], in[0])};
}

/// Maps the graph, and checks its transistors against it on all rows if there are at most 64.
MappedLogic mapAndCheck(const LogicGraph &graph, const MapOptions &options = {}) {
  MappedLogic logic = mapToStages(graph, options);
  PatternSimulator patterns(graph);
  const Bits sinks = graph.sinks();
  std::vector<uint64_t> sources(graph.sources().size());
  for (unsigned round = 0; round < (sources.size() <= 6 ? 1 : 3); ++round) {
    for (unsigned bit = 0; bit < sources.size(); ++bit)
      sources[bit] = sources.size() <= 6 ? countingWord(bit, 0) : patterns.randomWord();
    patterns.run(sources);
    std::vector<uint64_t> matters(sinks.size(), ~uint64_t{0});
    if (options.care) {
      PatternSimulator care(*options.care);
      care.run(sources);
      const Bits bits = options.care->sinks();
      for (size_t sink = 0; sink < sinks.size(); ++sink)
        matters[sink] = care.word(bits[sink % bits.size()]);
    }
    const std::vector<uint64_t> built = simulateSwitches(logic, options.technology, sources);
    for (size_t sink = 0; sink < sinks.size(); ++sink)
      REQUIRE(((built[sink] ^ patterns.word(sinks[sink])) & matters[sink]) == 0);
  }
  return logic;
}

size_t transistorsFor(unsigned inputs, function_ref<Bits(LogicGraph &, const Bits &)> build,
                      const MapOptions &options = {}) {
  return mapAndCheck(logicToMap(inputs, build), options).transistorCount();
}

Bits addXorGate(LogicGraph &graph, const Bits &in) { return {graph.addXor(in[0], in[1])}; }

TEST_CASE("small circuits take their known numbers of transistors", "[mapper]") {
  CHECK(transistorsFor(2, addXorGate) == 10);
  CHECK(transistorsFor(3, addFullAdder) <= 26);
  CHECK(transistorsFor(4, [](LogicGraph &graph, const Bits &in) {
          return Bits{~graph.addOr(graph.addAnd(in[0], in[1]), graph.addAnd(in[2], in[3]))};
        }) == 8);
}

TEST_CASE("wires and constants cost nothing, and an inverter is built once", "[mapper]") {
  CHECK(transistorsFor(0, [](LogicGraph &, const Bits &) { return Bits{}; }) == 0);
  CHECK(transistorsFor(2, [](LogicGraph &, const Bits &in) {
          return Bits{in[0], Signal::constant(true), ~in[1], ~in[1], Signal::constant(false)};
        }) == 2);
}

TEST_CASE("NAND gates with a common input share its transistor", "[mapper]") {
  auto gatedBus = [](LogicGraph &graph, const Bits &in) {
    Bits outputs;
    for (unsigned bit = 1; bit < in.size(); ++bit)
      outputs.push_back(~graph.addAnd(in[0], in[bit]));
    return outputs;
  };
  CHECK(transistorsFor(5, gatedBus) == 4 * 3 + 1);
  CHECK(transistorsFor(5, gatedBus, {.technology = {.sharing = false}}) == 4 * 4);
}

TEST_CASE("a care set frees the rows that it leaves out", "[mapper]") {
  const LogicGraph neverBothZero = logicToMap(
      2, [](LogicGraph &graph, const Bits &in) { return Bits{graph.addOr(in[0], in[1])}; });
  CHECK(transistorsFor(2, addXorGate, {.care = &neverBothZero}) == 4);

  const LogicGraph onlyTheCarry = logicToMap(3, [](LogicGraph &, const Bits &) {
    return Bits{Signal::constant(false), Signal::constant(true)};
  });
  CHECK(transistorsFor(3, addFullAdder, {.care = &onlyTheCarry}) == 12);

  // Too wide to list the rows: every input equals the first, so their AND is a wire.
  auto andOfAll = [](LogicGraph &graph, const Bits &in, bool invert) {
    Signal all = Signal::constant(true);
    for (const Signal bit : in)
      all = graph.addAnd(all, bit.invertedIf(invert));
    return all;
  };
  const LogicGraph allEqual = logicToMap(30, [&](LogicGraph &graph, const Bits &in) {
    return Bits{graph.addOr(andOfAll(graph, in, false), andOfAll(graph, in, true))};
  });
  auto wideAnd = [&](LogicGraph &graph, const Bits &in) {
    return Bits{andOfAll(graph, in, false)};
  };
  CHECK(transistorsFor(30, wideAnd, {.care = &allEqual}) == 0);
}

TEST_CASE("random logic keeps its functions and obeys the electrical rules", "[mapper]") {
  const Technology technologies[] = {{},
                                     {.seriesDown = 2, .seriesUp = 2},
                                     {.seriesDown = 6, .seriesUp = 3},
                                     Technology::nandOnly(),
                                     Technology::norOnly(3)};
  for (unsigned seed = 0; seed < 70; ++seed) {
    CAPTURE(seed);
    const unsigned inputs = seed % 7 < 5 ? 2 + seed % 7 : 10 + seed / 2;
    const LogicGraph graph = randomLogic(seed, inputs, 10 + seed % 30, 6);
    LogicGraph care = randomLogic(seed + 1000, inputs, 12, 6);
    if (seed % 2 == 0)
      care.ports.back().bits = {care.ports.back().bits.back()};
    mapAndCheck(graph, {.effort = seed % 4 == 0 ? Effort::Quick : Effort::Normal,
                        .technology = technologies[seed % 5],
                        .care = seed % 3 == 0 ? &care : nullptr,
                        .workShare = 0.01});
  }
}

TEST_CASE("one kind of gate is enough for XOR", "[mapper]") {
  CHECK(transistorsFor(2, addXorGate, {.technology = Technology::nandOnly()}) == 16);
  CHECK(transistorsFor(2, addXorGate, {.technology = Technology::norOnly()}) == 16);
  const MappedLogic nmos =
      mapToStages(logicToMap(2, addXorGate), {.technology = Technology::nmos()});
  CHECK(nmos.transistorCount() == 5);
  CHECK(nmos.stages.size() == 2);
}

TEST_CASE("the default effort gives the same transistors on every run", "[mapper]") {
  auto wiring = [] {
    std::vector<Net> nets;
    for (const MappedStage &stage : mapToStages(randomLogic(1, 4, 6, 3)).stages)
      for (const MappedSwitch &part : stage.pullDown)
        nets.insert(nets.end(), {part.gate, part.drain, part.source});
    return nets;
  };
  CHECK(wiring() == wiring());
}

TEST_CASE("the longest effort reports progress, and stops on request with its best", "[mapper]") {
  const LogicGraph graph = logicToMap(3, addFullAdder);
  std::atomic<bool> stop = false;
  std::vector<unsigned> costs;
  const MappedLogic logic = mapAndCheck(graph, {.effort = Effort::Max,
                                                .seconds = 600,
                                                .progress =
                                                    [&](unsigned cost) {
                                                      costs.push_back(cost);
                                                      stop = cost <= 26;
                                                    },
                                                .stop = &stop});
  REQUIRE_FALSE(costs.empty());
  CHECK(std::is_sorted(costs.rbegin(), costs.rend()));
  CHECK(logic.transistorCount() <= costs.back());
}

} // namespace
} // namespace gatec::test
