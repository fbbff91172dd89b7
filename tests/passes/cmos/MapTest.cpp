#include "passes/cmos/Map.h"

#include "passes/evaluate/Patterns.h"
#include "passes/prove/Equivalence.h"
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
    std::vector<uint64_t> given = sources;
    for (const uint32_t index : options.givenInverses)
      given.push_back(~sources[index]);
    std::vector<uint64_t> built = simulateSwitches(logic, options.technology, given);
    for (const uint32_t index : logic.invertedSinks)
      built[index] = ~built[index];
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

TEST_CASE("an inverse that is given costs nothing", "[mapper]") {
  const LogicGraph graph = logicToMap(2, addXorGate);
  CHECK(mapAndCheck(graph, {.givenInverses = {0, 1}}).transistorCount() == 8);
}

TEST_CASE("a flexible sink does without its inverter", "[mapper]") {
  auto andGate = [](LogicGraph &graph, const Bits &in) { return Bits{graph.addAnd(in[0], in[1])}; };
  CHECK(transistorsFor(2, andGate) == 6);
  CHECK(transistorsFor(2, andGate, {.flexibleSinks = {0}}) == 4);
}

TEST_CASE("a wide OR fills its stages", "[mapper]") {
  auto wideOr = [](LogicGraph &graph, const Bits &in) { return Bits{addAny(graph, in)}; };
  // Fourteen stages, of which thirteen feed another.
  CHECK(transistorsFor(40, wideOr, {.workShare = 0.1}) <= 2 * (40 + 13));
}

TEST_CASE("listed rows free the others in a graph that is too wide for a table", "[mapper]") {
  for (unsigned seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    const LogicGraph core = randomLogic(seed, 9, 40, 8), rest = randomLogic(seed + 100, 24, 30, 8);
    const LogicGraph graph = logicToMap(23, [&](LogicGraph &target, const Bits &in) {
      Bits middle = core.copyInto(target, Bits(in.begin(), in.begin() + 9), core.sinks());
      middle.insert(middle.end(), in.begin() + 9, in.end());
      return rest.copyInto(target, middle, rest.sinks());
    });
    ListedRows listed{{0, 1, 2, 3, 4, 5, 6, 7, 8}};
    for (uint64_t row = seed; row < 512; row += 37)
      listed.rows.push_back(row);
    const LogicGraph care = logicToMap(23, [&](LogicGraph &target, const Bits &in) {
      return Bits{addIsListed(target, ArrayRef(in).take_front(9), listed.rows)};
    });
    const MappedLogic logic = mapToStages(graph, {.listed = &listed, .workShare = 0.005});
    const LogicGraph built = graph.withLogic(
        [&](LogicGraph &target, const Bits &sources) { return logic.addTo(target, sources); });
    CHECK(compareLogic(graph, built, &care).verdict == Verdict::Equal);
  }
}

TEST_CASE("the longest effort is no worse than the default, however little time it has",
          "[mapper]") {
  for (unsigned seed = 0; seed < 4; ++seed) {
    const LogicGraph graph = randomLogic(seed, 8, 40, 6);
    CHECK(mapAndCheck(graph, {.effort = Effort::Max, .workShare = 0.004, .timeShare = 0.001})
              .transistorCount() <= mapToStages(graph, {.workShare = 0.004}).transistorCount());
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
