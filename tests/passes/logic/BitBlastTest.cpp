#include "passes/logic/BitBlast.h"

#include "ir/TextForm.h"
#include "ir/Verifier.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/SameBehaviour.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

TEST_CASE("bit-blasting keeps the behaviour of random designs", "[bitblast]") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    const Design design = randomDesign(seed, {.maxWidth = seed % 20 ? 6U : 64U,
                                              .fourValued = seed % 2 == 0,
                                              .state = seed % 3 == 0,
                                              .hierarchy = seed % 7 == 0});
    const Design gates = toNetlist(bitBlast(design));
    verify(gates);
    Simulator expected(design);
    Simulator actual(gates);
    REQUIRE(firstDifference(expected, actual, seed).empty());
  }
}

TEST_CASE("a sparse ROM with a 32-bit address becomes a few gates", "[bitblast]") {
  const Design design = parseDesign(R"(module "m"
    memory 32 4
    word 5 9
    word 0xffffffff 6
    %a = input 32 "a"
    %q = read 4 %a
    output %q "q")");
  const LogicGraph graph = bitBlast(design);
  CHECK(graph.andCount() == 62);
  Simulator simulator(toNetlist(graph));
  for (auto [address, word] : {std::pair{5U, 9U}, {4U, 0U}, {0xffffffffU, 6U}}) {
    simulator.set(0, {address});
    REQUIRE(simulator.settle());
    CHECK(simulator.get(1).value == word);
  }
}

TEST_CASE("a loop that holds an error is not folded away", "[bitblast]") {
  const Design design = parseDesign(R"(module "m"
    %x = xor 1 %q %q
    %q = delay 1 %x 1
    output %q "q")");
  CHECK_FALSE(bitBlast(design).isCombinational());
  CHECK(bitBlast(design, Fidelity::Hardware).isCombinational());
}

} // namespace
} // namespace gatec::test
