#include "driver/Equivalence.h"

#include "frontend/logic/Blif.h"
#include "frontend/tables/TruthTable.h"
#include "ir/TextForm.h"
#include "passes/netlist/Flatten.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/SameBehaviour.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

using EquivOutcome = EquivalenceResult::Outcome;

PartialDesign designFromTable(StringRef text) {
  return designOfTable(readTruthTable(text, "t.txt"));
}

/// A module with a clock, the input %go, the constants %0 and %1, and `body`.
PartialDesign clockedDesign(const std::string &body) {
  return {parseDesign("module \"m\"\n%clk = input 1 \"clk\" kind=\"clock\"\n%go = input 1 \"go\"\n"
                      "%0 = const 1 0\n%1 = const 1 1\n" +
                      body)};
}

/// Counts by `step` while %go is 1, and shows whether it has reached `last`.
PartialDesign countingDesign(unsigned width, uint64_t step, uint64_t last) {
  return clockedDesign(
      formatv("%step = const {0} {1}\n%last = const {0} {2}\n"
              "%next = add {0} %n %step\n%n = register {0} %clk %go %next %0 %0 %n\n"
              "%done = eq 1 %n %last\noutput %done \"done\"",
              width, step, last));
}

TEST_CASE("don't-cares and missing rows leave a result open", "[prover]") {
  const PartialDesign smallest = readBlif(".model m\n.inputs A B C\n.outputs Y\n.names A B C Y\n"
                                          "0-1 1\n-10 1\n.end",
                                          "m.blif");
  const std::string rows = "A B C | Y\n000 0\n001 1\n010 1\n011 1\n110 1\n111 0\n";
  CHECK(checkEquivalence(designFromTable(rows + "10- -"), smallest).outcome ==
        EquivOutcome::Proved);
  CHECK(checkEquivalence(smallest, designFromTable(rows)).outcome == EquivOutcome::Proved);
  const PartialDesign ones = designFromTable(rows + "10- 1");
  const EquivalenceResult result = checkEquivalence(smallest, ones);
  REQUIRE(result.outcome == EquivOutcome::Different);
  CHECK(result.counterexample.rows[0].values == std::vector<Word>{{1}, {0}, {0}});
  const Design care = designFromTable("b a | matters\n- 0 | 1\n0 1 | 0\n1 1 | 1").design;
  CHECK(checkEquivalence(smallest, ones, {.care = &care}).outcome == EquivOutcome::Proved);
}

TEST_CASE("x and E never pass as 0 or 1", "[prover]") {
  auto giving = [](const char *value) {
    return designFromTable(std::string("a | y\n0 | 1\n1 | ") + value);
  };
  for (const char *first : {"0", "1", "<float>", "E"})
    for (const char *second : {"0", "1", "<float>", "E"})
      CHECK((checkEquivalence(giving(first), giving(second)).outcome == EquivOutcome::Proved) ==
            (StringRef(first) == second));
  CHECK(checkEquivalence(giving("E"), giving("1"), {.firstUndefinedIsOpen = true}).outcome ==
        EquivOutcome::Proved);
  CHECK(checkEquivalence(giving("1"), giving("E"), {.firstUndefinedIsOpen = true}).outcome ==
        EquivOutcome::Different);
}

TEST_CASE("machines that encode their states differently are proved equal", "[prover]") {
  CHECK(checkEquivalence(countingDesign(6, 1, 40), countingDesign(6, 63, 24)).outcome ==
        EquivOutcome::Proved);
}

TEST_CASE("a difference deep in time comes with a shortest sequence", "[prover]") {
  const EquivalenceResult result =
      checkEquivalence(countingDesign(9, 1, 300), countingDesign(9, 1, 301));
  REQUIRE(result.outcome == EquivOutcome::Different);
  unsigned ticks = 0;
  for (const Counterexample::Row &row : result.counterexample.rows)
    ticks += row.ticks;
  CHECK(ticks == 599);
}

TEST_CASE("a difference out of reach is not called a proof", "[prover]") {
  const EquivalenceResult result =
      checkEquivalence(countingDesign(32, 1, 1 << 30), countingDesign(32, 1, 1 << 29),
                       {.effort = 5000, .bound = 10});
  CHECK(result.outcome == EquivOutcome::Unproved);
  CHECK(result.depth >= 10);
}

TEST_CASE("a design that rests on gate delays gets no proof from its settled logic", "[prover]") {
  auto setBy = [](const std::string &clock) {
    return clockedDesign("%late = delay 1 %go 2\n%no = not 1 %late\n%pulse = and 1 %go %no\n"
                         "%q = register 1 " +
                         clock + " %1 %1 %0 %0 %0\noutput %q \"q\"");
  };
  CHECK(checkEquivalence(setBy("%pulse"), setBy("%0")).outcome == EquivOutcome::Different);
  const EquivalenceResult result =
      checkEquivalence(setBy("%pulse"), setBy("%late"), {.effort = 1000});
  CHECK(result.outcome == EquivOutcome::Unproved);
  CHECK_THAT(result.notes.front().message, Catch::Contains("may glitch"));
  CHECK(checkEquivalence(setBy("%go"), setBy("%late")).outcome == EquivOutcome::Proved);
}

TEST_CASE("verdicts on random mutants agree with simulation", "[prover]") {
  unsigned proved = 0, different = 0;
  for (unsigned seed = 0; seed < 60; ++seed) {
    const Design design = flatten(randomDesign(
        seed, {.cells = 30, .maxWidth = 3, .fourValued = seed % 2 == 0, .state = seed % 3 != 0}));
    Design mutant = design;
    std::vector<Cell> &cells = mutant.top().cells;
    for (size_t at = seed; at < seed + cells.size(); ++at)
      if (Cell &cell = cells[at % cells.size()]; cell.op == Op::And || cell.op == Op::Add) {
        cell.op = cell.op == Op::And ? Op::Or : Op::Sub;
        break;
      }
    const EquivalenceResult result = checkEquivalence({design}, {mutant});
    INFO("seed " << seed);
    CHECK(result.outcome != EquivOutcome::Unproved);
    proved += result.outcome == EquivOutcome::Proved;
    different += !result.counterexample.differences.empty();
    Simulator first(design), second(mutant);
    if (result.outcome == EquivOutcome::Proved)
      CHECK(firstDifference(first, second, seed, 200).empty());
  }
  CHECK(proved >= 5);
  CHECK(different >= 5);
}

TEST_CASE("equiv prints its verdict, and asks when ports do not pair", "[prover]") {
  const Workspace work;
  const std::string a = work.write("a.txt", "in | out\n0 | 0\n1 | 1");
  const std::string b = work.write("b.txt", "x | OUT\n- | 0");
  const Outcome unpaired = work.gatec({"equiv", a, b});
  CHECK(unpaired.status == 2);
  CHECK_THAT(unpaired.err, Catch::Contains("only the second design has \"x\""));
  const Outcome differs = work.gatec({"equiv", a, b, "--map", "in=x"});
  CHECK(differs.status == 1);
  CHECK(differs.out ==
        "different on this input:\n  in\n   1\nout is 1 in " + a + ", and 0 in " + b + "\n");
  const Outcome equal = work.gatec({"equiv", a, work.write("c.csv", "out,in\n1,1\n0,0")});
  CHECK(equal.status == 0);
  CHECK(equal.out == "equal: proved for every input\n");
}

} // namespace
} // namespace gatec::test
