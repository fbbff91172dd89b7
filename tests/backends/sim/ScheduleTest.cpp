#include "tests/support/RandomDesign.h"
#include "tests/support/SameBehaviour.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

TEST_CASE("native steps agree with events on random circuits", "[sim]") {
  constexpr unsigned kRows = 60;
  const auto [races, loops, leastNativeShare] = GENERATE(
      table<bool, bool, double>({{false, false, 0.95}, {true, false, 0.3}, {true, true, 0.05}}));
  uint64_t allSteps = 0;
  uint64_t eventSteps = 0;
  for (unsigned seed = 0; seed < (loops ? 40 : 200); ++seed) {
    INFO("seed " << seed << ", races " << races << ", loops " << loops);
    const Design design = randomDesign(seed, {.cells = 10 + seed % 40,
                                              .maxWidth = seed % 3 ? 4U : 64U,
                                              .fourValued = seed % 2 == 0,
                                              .state = seed % 10 != 0,
                                              .races = races,
                                              .hierarchy = seed % 7 == 0,
                                              .loops = loops});
    Simulator events(design, {Schedule::EventDriven});
    Simulator native(design, {Schedule::Native});
    REQUIRE(firstDifference(events, native, seed, kRows).empty());
    allSteps += events.eventSteps();
    eventSteps += native.eventSteps();
  }
#ifdef __x86_64__
  // Otherwise the comparison would be of the event-driven engine with itself.
  CHECK(eventSteps < allSteps * (1 - leastNativeShare));
#endif
}

} // namespace
} // namespace gatec::test
