#include "passes/optimize/Optimize.h"

#include "passes/optimize/Collapse.h"
#include "passes/optimize/Passes.h"
#include "passes/prove/Equivalence.h"
#include "tests/support/RandomLogic.h"

#include <catch2/catch.hpp>

#include <bit>

namespace gatec::test {
namespace {

/// One product for each row on which `isOne` holds, as a truth table is drawn in a first course.
LogicGraph sumOfMinterms(unsigned inputs, function_ref<bool(unsigned row)> isOne) {
  LogicGraph graph;
  const Bits bits = graph.addInput({.width = inputs});
  Signal sum = Signal::constant(false);
  for (unsigned row = 0; row < 1U << inputs; ++row) {
    Signal product = Signal::constant(isOne(row));
    for (unsigned bit = 0; bit < inputs; ++bit)
      product = graph.addAnd(product, bits[bit].invertedIf(!(row >> bit & 1)));
    sum = graph.addOr(sum, product);
  }
  graph.addOutput({}, {sum});
  return graph;
}

TEST_CASE("every optimising pass keeps the functions and adds no node", "[optimize]") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    const LogicGraph graph = randomLogic(seed, 1 + seed % 14, 20 + 2 * seed, 8).withoutDeadNodes();
    for (const LogicGraph &result :
         {optimize(graph), aig::balance(graph),
          aig::rewrite(graph, {.cutSize = 3 + seed % 6, .sideways = seed % 2 == 0})}) {
      REQUIRE(compareLogic(graph, result).verdict == Verdict::Equal);
      REQUIRE(result.andCount() <= graph.andCount());
    }
  }
}

TEST_CASE("optimize finds the smallest forms of small sums of minterms", "[optimize]") {
  auto isMajority = [](unsigned row) { return std::popcount(row) >= 2; };
  auto isProductOfSums = [](unsigned row) { return (row & 3) != 0 && (row & 12) != 0; };
  CHECK(optimize(sumOfMinterms(3, isMajority)).andCount() == 4);
  CHECK(optimize(sumOfMinterms(4, isProductOfSums)).andCount() == 3);
  CHECK(optimize(sumOfMinterms(5, [](unsigned row) { return row & 4; })).andCount() == 0);
}

TEST_CASE("optimize keeps state, and the logic that only state reads", "[optimize]") {
  LogicGraph graph;
  const Bits inputs = graph.addInput({.width = 2});
  const Signal stored = graph.addSource();
  const Signal redundant = graph.addOr(graph.addAnd(stored, inputs[0]), stored);
  graph.state.push_back(
      {.output = stored, .data = graph.addAnd(redundant, inputs[0]), .clock = inputs[1]});
  const LogicGraph result = optimize(graph);
  CHECK(result.state.size() == 1);
  CHECK(result.andCount() == 1);
  CHECK(compareLogic(graph, result).verdict == Verdict::Equal);
}

TEST_CASE("collapsed forms keep the functions and respect their limit", "[optimize]") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(seed);
    const LogicGraph graph = randomLogic(seed, 1 + seed % 9, 30, 4);
    const std::vector<LogicGraph> forms = collapsedForms(graph, 10'000);
    REQUIRE(forms.size() == 2);
    for (const LogicGraph &form : forms)
      REQUIRE(compareLogic(graph, form).verdict == Verdict::Equal);
  }
  // Parity is small as a Shannon expansion, and huge as a sum of products.
  const std::vector<LogicGraph> parity =
      collapsedForms(sumOfMinterms(9, [](unsigned row) { return std::popcount(row) % 2; }), 100);
  REQUIRE(parity.size() == 1);
  CHECK(parity.front().andCount() == 3 * 8);
}

} // namespace
} // namespace gatec::test
