#include "passes/cmos/Annealer.h"
#include "passes/cmos/Bands.h"
#include "passes/cmos/Cover.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/Rewirer.h"
#include "passes/evaluate/Patterns.h"
#include "tests/passes/cmos/SwitchRules.h"
#include "tests/support/RandomLogic.h"

#include <catch2/catch.hpp>

namespace gatec::cmos {
namespace {

void checkSwitches(const LogicGraph &graph, const MappedLogic &logic) {
  PatternSimulator patterns(graph);
  std::vector<uint64_t> sources(graph.sources().size());
  for (unsigned round = 0; round < 6; ++round) {
    for (uint64_t &word : sources)
      word = patterns.randomWord();
    patterns.run(sources);
    std::vector<uint64_t> wanted;
    for (const Signal sink : graph.sinks())
      wanted.push_back(patterns.word(sink));
    REQUIRE(test::simulateSwitches(logic, {}, sources) == wanted);
  }
}

StageNetwork annealedBriefly(StageNetwork start, uint64_t seed) {
  Sample sample(start.sourceCount(), 0);
  return Annealer(std::move(start), sample, {0.5, 0.1, seed})
      .run([](const StageNetwork &network, int) { return network.work / 2e6; });
}

TEST_CASE("rewiring saves transistors and leaves no short or floating net", "[mapper]") {
  int saved = 0;
  for (unsigned seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    const LogicGraph graph = test::randomLogic(seed, seed % 3 ? 6 : 14, 50, 14);
    const StageNetwork network = annealedBriefly(coverWithStages(graph, {}, {}), seed);
    const Rewiring result = rewireTransistors(network, Sample(network.sourceCount(), 0), seed,
                                              [](uint64_t work) { return work / 4e6; });
    CHECK(int(result.logic.transistorCount()) == network.cost() - result.saving);
    checkSwitches(graph, result.logic);
    saved += result.saving;
  }
  CHECK(saved >= 24);
}

TEST_CASE("bands join into the network they were cut from, edited or not", "[mapper]") {
  for (unsigned seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    const LogicGraph graph = test::randomLogic(seed, 10, 120, 30);
    const StageNetwork network = annealedBriefly(coverWithStages(graph, {}, {}), seed);
    Random random(seed);
    Bands bands(network, 2 + seed % 3, random);
    CHECK(bands.joined().cost() == network.cost());
    for (size_t index = 0; index < bands.size(); ++index)
      bands.offer(index, annealedBriefly(bands[index], seed));
    const StageNetwork joined = bands.joined();
    const MappedLogic logic = layOutTransistors(joined);
    CHECK(int(logic.transistorCount()) == joined.cost());
    checkSwitches(graph, logic);
  }
}

} // namespace
} // namespace gatec::cmos
