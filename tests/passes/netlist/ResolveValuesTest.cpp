#include "passes/netlist/ResolveValues.h"

#include "ir/TextForm.h"
#include "ir/Verifier.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/SplitLoops.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/SameBehaviour.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

std::string resolvedOps(StringRef text) {
  const Design design = resolveValues(parseDesign(text));
  std::string names;
  for (const Cell &cell : design.top().cells)
    names += (names.empty() ? "" : " ") + opName(cell.op).str();
  return names;
}

TEST_CASE("resolving keeps all four values of random designs", "[netlist]") {
  for (unsigned seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    const Design design = randomDesign(seed, {.maxWidth = seed % 3 ? 4U : 64U,
                                              .fourValued = true,
                                              .state = seed % 2 == 0,
                                              .hierarchy = seed % 5 == 0});
    const Design resolved = resolveValues(design, {.busesAsMuxes = seed % 7 < 4});
    verify(resolved);
    for (const Module &module : resolved.modules)
      REQUIRE(llvm::none_of(module.cells, [](const Cell &cell) { return isFourValued(cell.op); }));
    Simulator expected(design);
    Simulator actual(resolved);
    REQUIRE(firstDifference(expected, actual, seed).empty());
  }
}

TEST_CASE("no rail is left where values are always defined", "[netlist]") {
  CHECK(resolvedOps(R"(module "m"
    %a = input 4 "a"
    %unwired = bus 4
    %zero = const 4 0
    %b = orelse 4 %unwired %zero
    %sum = add 4 %a %b
    %spoilt = undefined 4 %a
    %shown = taint 4 %sum %spoilt %zero
    %late = delay 4 %shown 6
    %out = not 4 %late
    output %out "q")") == "input not");
}

TEST_CASE("equal cells merge and constants pass through registers", "[netlist]") {
  CHECK(resolvedOps(R"(module "m"
    %a = input 1 "a"
    %b = input 1 "b"
    %0 = const 1 0
    %ab = and 1 %a %b
    %ba = and 1 %b %a
    %never = xor 1 %ab %ba
    %first = register 1 %a %b %never %0 %0 %0
    %second = register 1 %a %b %first %0 %0 %0
    %out = or 1 %second %ab
    output %out "q")") == "input input and");
}

TEST_CASE("a bus whose bits feed each other is no loop", "[netlist]") {
  const Design design = parseDesign(R"(module "m"
    %a = input 4 "a"
    %one = const 1 1
    %low = slice 3 %all
    %before = concat 4 %one %low
    %all = and 4 %a %before
    output %all "q")");
  const Design split = splitLoops(resolveValues(design, {.undefinedLoops = true}));
  CHECK(findLoops(split.top()).empty());
  Simulator simulator(split);
  simulator.set(0, {0b1011});
  REQUIRE(simulator.settle());
  CHECK(simulator.get(1).value == 0b0011);
}

} // namespace
} // namespace gatec::test
