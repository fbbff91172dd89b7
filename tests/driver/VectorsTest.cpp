#include "driver/Vectors.h"
#include "driver/Equivalence.h"
#include "driver/Table.h"
#include "frontend/logic/Blif.h"
#include "frontend/tables/TruthTable.h"
#include "ir/TextForm.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

constexpr const char *kNandForVectors = R"(module "nand"
  %a = input 1 "a"
  %b = input 1 "b"
  %both = and 1 %a %b
  %y = not 1 %both
  output %y "y")";

/// "passed/failed", the same with and without the bit-parallel engine.
std::string vectorScore(const Design &design, StringRef vectors) {
  const VectorResults fast = runVectors(design, TableLines(vectors), "v.txt");
  const VectorResults slow =
      runVectors(design, TableLines(vectors), "v.txt", {.simulateOnly = true});
  CHECK(fast.failuresByPort == slow.failuresByPort);
  return formatv("{0}/{1}", fast.passed, fast.failed);
}

std::string truthTableText(const Design &design, const TableOptions &options) {
  std::string text;
  llvm::raw_string_ostream out(text);
  writeTruthTable(design, options, out);
  return text;
}

TEST_CASE("a table is the same bit-parallel as simulated, and reads back", "[prover]") {
  for (unsigned seed = 0; seed < 24; ++seed) {
    const bool fourValued = seed % 3;
    const Design design =
        randomDesign(seed, {.cells = 30, .maxWidth = 3, .fourValued = fourValued});
    const bool csv = seed % 2;
    const std::string text = truthTableText(design, {csv});
    INFO("seed " << seed);
    CHECK((text == truthTableText(design, {csv, /*simulateOnly=*/true})));
    CHECK(StringRef(vectorScore(design, text)).endswith("/0"));
    if (!fourValued)
      CHECK(checkEquivalence({design}, designOfTable(readTruthTable(text, "t.csv"))).outcome ==
            EquivalenceResult::Outcome::Proved);
  }
}

TEST_CASE("a table long enough for threads and native code is right and in order", "[prover]") {
  const Design design = parseDesign(R"(module "m"
    %a = input 10 "a"
    %b = input 10 "b"
    %p = mul 10 %a %b
    output %p "p")");
  const std::string text = truthTableText(design, {.csv = true});
  REQUIRE(text.size() == 6 + (33 << 20));
  unsigned wrong = 0;
  for (uint64_t row = 0; row < 1 << 20; row += 499)
    wrong += text.substr(6 + 33 * row, 32) != spellWord({row >> 10}, 10) + "," +
                                                  spellWord({row}, 10) + "," +
                                                  spellWord({(row >> 10) * row}, 10);
  CHECK(wrong == 0);
  const StringRef firstRows = StringRef(text).take_front(6 + (33 << 18));
  CHECK(runVectors(design, TableLines(firstRows), "t.csv").passed == 1 << 18);
}

TEST_CASE("rows run through a subcircuit, and running none is an error", "[prover]") {
  const Design design =
      readBlif(".model top\n.inputs a b\n.outputs y\n.subckt and i=a j=b q=y\n"
               ".end\n.model and\n.inputs i j\n.outputs q\n.names i j q\n11 1\n.end",
               "and.blif")
          .design;
  CHECK(vectorScore(design, "a b y\n0 0 0\n0 1 0\n1 0 0\n1 1 1") == "4/0");
  CHECK_THROWS_WITH(vectorScore(design, "a b y\n# none"), Catch::Contains("no rows"));
  CHECK_THROWS_WITH(vectorScore(design, "a b\n0 0"), Catch::Contains("no row could fail"));
  CHECK_THROWS_WITH(vectorScore(design, "a c y\n0 0 0"),
                    Catch::Contains(":1: error: the column \"c\""));
}

TEST_CASE("x on an input is either value in a table, and floats in a vector", "[prover]") {
  const Design nand = parseDesign(kNandForVectors);
  CHECK(vectorScore(nand, "a b | y\n0 x | 1\n1 x | 1") == "1/1");
  CHECK(vectorScore(nand, "a b y\n-----\n1 x E") == "0/1");
  CHECK(vectorScore(nand, "a b y\n0 x 1\n1 x E\n1 <float> <DC>") == "3/0");
  CHECK(vectorScore(nand, "a b y\n1 x x\n1 x 0\n1 x 1\n1 1 <float>\n1 1 x") == "1/4");
}

TEST_CASE("every wrong column is marked, with what was expected and what came", "[prover]") {
  const Workspace work;
  const Outcome outcome =
      work.gatec({"test", work.write("not.txt", "a b c | x y z\n0 1 0 | 1 0 1"), "-"},
                 "a b c x y z\n0 1 0 0 1 0");
  CHECK(outcome.status == 1);
  CHECK(outcome.out == "<stdin>:2: failed with a=0 b=1 c=0\n  x: expected 0, got 1\n"
                       "  y: expected 1, got 0\n  z: expected 0, got 1\nPassed: 0, Failed: 1\n");
}

TEST_CASE("columns go by name, and may be 64 bits wide or single bits of a bus", "[prover]") {
  auto wire = [](unsigned width) {
    return parseDesign(
        formatv("module \"m\"\n%a = input {0} \"in\"\noutput %a \"out\"", width).str());
  };
  CHECK(vectorScore(wire(64),
                    "out[64] in[64]\n0x8000000000000001 -9223372036854775807\n"
                    "0xx000000000000000 0x8000000000000000\n0 0x8000000000000000") == "2/1");
  CHECK(vectorScore(wire(2), "in0,OUT[1],in1,out[0]\n1,0,0,1\n0,0,1,1") == "1/1");
  const VectorResults wide =
      runVectors(wire(64),
                 TableLines("in | out\n- | 0b0" + std::string(63, 'x') + "\n0b0" +
                            std::string(63, 'x') + " | 0b0" + std::string(63, 'x')),
                 "v.txt");
  REQUIRE(wide.failed == 1);
  CHECK(wide.failures[0].inputs[0].value == Word{uint64_t{1} << 63});
}

TEST_CASE("sets of rows tick the clock, and other rows start afresh", "[prover]") {
  const Design flipFlop =
      readBlif(".model m\n.inputs d\n.outputs q\n.latch d q 0\n.end", "").design;
  CHECK(vectorScore(flipFlop, "d q <clk> <set> <seq>\n1 0 0 0 0\n1 0 0 1 1\n0 1 1 1 2\n0 1 0 1 3\n"
                              "0 0 1 1 4\n1 0 0 2 1\n1 1 1 2 2\n1 0 0 3 1") == "8/0");
  CHECK(vectorScore(flipFlop, "d,<tick>,q\n1,2,1\n0,0,1\n0,2,1") == "2/1");
  CHECK_THROWS_WITH(vectorScore(flipFlop, "d q <set> <seq>\n1 0 1 2\n1 0 1 1"),
                    Catch::Contains(":3: error: within a set"));
}

TEST_CASE("a wide XOR is 1 for exactly one input unless it is set to odd", "[prover]") {
  const Workspace work;
  auto lastRow = [&](const std::string &setting) {
    const std::string file = work.write("xor.circ", R"xml(<project source="2.7.1" version="1.0">
      <lib desc="#Wiring" name="0"/><lib desc="#Gates" name="1"/><main name="m"/><circuit name="m">
      <comp lib="0" loc="(40,80)" name="Pin"/><comp lib="0" loc="(40,100)" name="Pin"/>
      <comp lib="0" loc="(40,120)" name="Pin"/>
      <comp lib="0" loc="(100,100)" name="Pin"><a name="output" val="true"/></comp>
      <comp lib="1" loc="(100,100)" name="XOR Gate"><a name="inputs" val="3"/>)xml" +
                                                        setting + "</comp></circuit></project>");
    const std::string table = work.gatec({"table", file, "--format", "csv"}).out;
    return StringRef(table).take_back(8).str();
  };
  CHECK(lastRow("") == "1,1,1,0\n");
  CHECK(lastRow("<a name=\"xor\" val=\"odd\"/>") == "1,1,1,1\n");
}

TEST_CASE("table needs no display, and refuses a bad option or too many inputs", "[prover]") {
  const Workspace work;
  const std::string nand = work.write("nand.ir", kNandForVectors);
  CHECK(work.run({"env", "-i", GATEC_PROGRAM, "table", nand}).out ==
        "a b | y\n-------\n0 0 | 1\n0 1 | 1\n1 0 | 1\n1 1 | 0\n");
  CHECK(work.gatec({"table", nand, "--format", "xml"}).status == 2);
  CHECK(work.gatec({"equiv", nand, nand, "--effort", "much"}).status == 2);
  CHECK(work.gatec({"test", nand, work.path("missing.txt")}).status == 2);
  const std::string kept = work.write("kept.txt", "old");
  const std::string wide =
      work.write("wide.ir", "module \"m\"\n%a = input 33 \"a\"\noutput %a \"y\"");
  CHECK(work.gatec({"table", wide, "-o", kept}).status == 2);
  CHECK(work.read("kept.txt") == "old");
}

} // namespace
} // namespace gatec::test
