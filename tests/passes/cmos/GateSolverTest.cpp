#include "passes/cmos/GateSolver.h"

#include "passes/evaluate/Patterns.h"
#include "tests/support/RandomLogic.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

/// The solver's variable for each node.
Bits loadIntoSolver(const LogicGraph &graph, cmos::GateSolver &solver) {
  solver.reset();
  Bits variables(graph.size());
  auto of = [&](Signal signal) { return variables[signal.node()].invertedIf(signal.inverted()); };
  for (uint32_t node = 1; node < graph.size(); ++node)
    variables[node] = graph.isAnd(node)
                          ? solver.addAnd({of(graph.left(node)), of(graph.right(node))})
                          : solver.addVariable();
  return variables;
}

TEST_CASE("the gate solver agrees with truth tables", "[mapper]") {
  cmos::GateSolver solver;
  unsigned possible = 0;
  constexpr unsigned kQuestions = 500, kInputs = 6;
  for (unsigned seed = 0; seed < kQuestions; ++seed) {
    CAPTURE(seed);
    const LogicGraph graph = randomLogic(seed, kInputs, 40, 3);
    const Bits variables = loadIntoSolver(graph, solver), sources = graph.sources();
    std::vector<uint64_t> columns;
    for (unsigned bit = 0; bit < kInputs; ++bit)
      columns.push_back(countingWord(bit, 0));
    PatternSimulator patterns(graph);
    patterns.run(columns);

    Bits facts;
    uint64_t satisfying = ~uint64_t{0};
    for (const Signal sink : graph.sinks()) {
      facts.push_back(variables[sink.node()].invertedIf(sink.inverted()));
      satisfying &= patterns.word(sink);
    }
    const auto answer = solver.solve(facts, UINT64_MAX, [](Signal, uint64_t) {});
    REQUIRE((answer == cmos::GateSolver::Answer::Possible) == (satisfying != 0));
    if (satisfying == 0)
      continue;

    // Every row that agrees with the partial answer must satisfy the facts.
    ++possible;
    uint64_t agreeing = ~uint64_t{0};
    for (const Signal source : sources)
      for (const bool inverted : {false, true})
        if (solver.isTrue(variables[source.node()].invertedIf(inverted)))
          agreeing &= patterns.word(source.invertedIf(inverted));
    REQUIRE((agreeing & ~satisfying) == 0);
  }
  CHECK(possible > kQuestions / 10);
  CHECK(possible < kQuestions * 9 / 10);
}

} // namespace
} // namespace gatec::test
