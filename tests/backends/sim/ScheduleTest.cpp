#include "backends/sim/NativeSteps.h"
#include "ir/TextForm.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/SameBehaviour.h"

#include <catch2/catch.hpp>

#include <random>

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

TEST_CASE("an open latch that held E takes its data once that is defined", "[sim]") {
  const Design design = parseDesign(R"(module "main"
    %open = input 1 "open"
    %clk = input 1 "clk" kind="clock"
    output %held "held"
    %0 = const 1 0
    %1 = const 1 1
    %data = taint 1 %1 %clk %0
    %held = latch 1 %open %data)");
  Simulator native(design, {Schedule::Native});
  // Compiled steps take over with the clock high, having seen the latch closed.
  native.settle();
  native.tick();
  native.set(0, Word::allFloating(1));
  native.settle();
  native.set(0, {1});
  native.settle();
  REQUIRE(native.get(2) == Word::allError(1));
  native.tick();
  CHECK(native.get(2) == Word{1});
}

TEST_CASE("a register keeps an x from a floating input beside a bit that is always E", "[sim]") {
  Simulator native(parseDesign(R"(module "main"
    %in = input 1 "in"
    %clk = input 1 "clk" kind="clock"
    output %high "high"
    %0 = const 1 0
    %1 = const 1 1
    %none = const 2 0
    %error = taint 1 %0 %1 %0
    %data = concat 2 %error %in
    %held = register 2 %clk %1 %data %0 %0 %none
    %bit = slice 1 %held 1
    %high = not 1 %bit)"),
                   {Schedule::Native});
  native.set(0, Word::allFloating(1));
  native.tick();
  native.set(0, {1});
  native.tick();
  CHECK(native.get(2) == Word::allError(1));
}

/// Runs by events until it is told to compile, and then has no fallback on general steps.
class QuietNetMachine : public ProfilingMachine {
public:
  using ProfilingMachine::ProfilingMachine;

  void compile() { isDue = true; }

private:
  void afterEvents(bool wasTick) override {
    ProfilingMachine::afterEvents(wasTick);
    if (!std::exchange(isDue, false))
      return;
    refreshProfile();
    native = NativeSteps::generate(planSteps(program.module(), profile(), {.triesGeneral = false}),
                                   memories);
    useSteps(native ? &native->steps : nullptr);
  }

  bool isDue = false;
  std::unique_ptr<NativeSteps> native;
};

/// One input changes freely. Later the others begin to, seldom, and soon return.
void stirInputs(std::array<Machine *, 2> machines, std::mt19937_64 &random, bool disturb,
                ArrayRef<uint64_t> resting) {
  for (unsigned port = 0; port < resting.size(); ++port) {
    const bool moves = port == resting[0] % resting.size() || (disturb && random() % 24 == 0);
    const Word word{moves ? random() : resting[port]};
    for (Machine *machine : machines)
      machine->set(port, word);
  }
}

TEST_CASE("steps that take quiet nets for constants agree with events", "[sim]") {
  constexpr unsigned kWarmRow = 8, kCompileRow = 48, kRows = 140;
  const auto [races, loops] =
      GENERATE(table<bool, bool>({{false, false}, {true, false}, {true, true}}));
  uint64_t allSteps = 0;
  uint64_t eventSteps = 0;
  for (unsigned seed = 0; seed < 150; ++seed) {
    INFO("seed " << seed << ", races " << races << ", loops " << loops);
    const EventProgram program(randomDesign(seed, {.cells = 10 + seed % 40,
                                                   .maxWidth = seed % 5 ? 3U : 64U,
                                                   .fourValued = seed % 2 == 0,
                                                   .state = true,
                                                   .races = races,
                                                   .hierarchy = seed % 7 == 0,
                                                   .loops = loops}),
                               false);
    Machine events(program.spec);
    QuietNetMachine quiet(program);
    std::mt19937_64 random(seed);
    const uint64_t resting[] = {random(), random(), random(), random()};
    for (unsigned row = 0; row < kRows; ++row) {
      if (row == kWarmRow)
        quiet.endWarmUp();
      if (row == kCompileRow)
        quiet.compile();
      stirInputs({&events, &quiet}, random, row > kCompileRow + 20, resting);
      const unsigned ticks = random() % 4;
      const bool settled = events.tick(ticks);
      REQUIRE(quiet.tick(ticks) == settled);
      if (!settled)
        break;
      for (unsigned port = 0; port < program.spec.portCount; ++port)
        if (quiet.get(port) != events.get(port))
          FAIL("port " << port << " differs in row " << row);
    }
    allSteps += events.eventSteps();
    eventSteps += quiet.eventSteps();
  }
#ifdef __x86_64__
  CHECK(eventSteps < allSteps * 0.65);
#endif
}

} // namespace
} // namespace gatec::test
