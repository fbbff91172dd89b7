// Files as spreadsheets and people save them.

#include "driver/Vectors.h"
#include "tests/support/Sketch.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

#include <random>

namespace gatec::test {
namespace {

Sketch adderOf(unsigned width, StringRef a = "a", StringRef b = "b", StringRef sum = "s") {
  Sketch sketch;
  sketch.input({60, 90}, a, width).input({60, 110}, b, width).output({100, 100}, sum, width);
  return sketch.part("Adder", {100, 100}, formatv("width={0}", width).str());
}

std::string withoutLeadingZeros(StringRef table) {
  std::string saved;
  for (size_t at = 0; at < table.size(); ++at)
    if (table[at] != '0' || (!saved.empty() && std::isdigit(saved.back())) ||
        !std::isdigit(table[at + 1]))
      saved += table[at];
  return saved;
}

TEST_CASE("a table whose leading zeros a spreadsheet dropped reads as it did", "[saved]") {
  const Workspace work;
  // At 7 bits, the first column shows nothing of itself in the rows that are looked at.
  const unsigned width = GENERATE(4, 7);
  const std::string adder = work.write("adder.circ", adderOf(width).text());
  const std::string clean = work.gatec({"table", adder, "--format", "csv"}).out;
  std::string saved = withoutLeadingZeros(clean);
  REQUIRE_THAT(saved, Catch::Contains("\n0,10,10\n"));
  std::ranges::replace(saved, ',', GENERATE(',', ';', '\t'));
  const std::string path = work.write("Saved.CSV", saved);
  CHECK(work.gatec({"test", adder, path}).out ==
        formatv("Passed: {0}, Failed: 0\n", 1 << 2 * width).str());
  CHECK((work.gatec({"sim", adder, "--stimulus", path}).out == clean));
  CHECK(work.gatec({"equiv", adder, path}).status == 0);
}

TEST_CASE("numbers that a spreadsheet may have changed are refused, with the cause", "[saved]") {
  const Workspace work;
  const std::string adder = work.write("adder.circ", adderOf(12).text());
  auto message = [&](StringRef rows) {
    const Outcome outcome = work.gatec({"test", adder, "-"}, rows);
    return outcome.out + outcome.err;
  };
  CHECK_THAT(message("a,b,s\n1,1,10\n"), Catch::Contains(":2: error: \"10\" under \"s\" may be"));
  CHECK_THAT(message("a,b,s\n1.01E+11,0,0\n"), Catch::Contains("a spreadsheet has rounded it"));
  CHECK_THAT(message("a;b;s\n1,01E+11;0;0\n"), Catch::Contains("a spreadsheet has rounded it"));
  CHECK(message("a,b,s\n10,11,21\n") == "Passed: 1, Failed: 0\n");
  CHECK(message("a\tb\ts\n111111111111\t1\t0\n10\t2\t12\n") == "Passed: 2, Failed: 0\n");
  CHECK_THAT(message("a,b,s\n111111111111,1,0\n10,2,12\n"), Catch::Contains("\"10\" under \"a\""));
  CHECK(message("a\tb\ts\n10\t-10\t0\n11\t-1\t10\n") == "Passed: 2, Failed: 0\n");
  CHECK(message("a,b,s\n10,0,10\n0xff,0,0xff\n") == "Passed: 2, Failed: 0\n");
  CHECK(work.gatec({"sim", adder, "--stimulus", "-"}, "a,b\n10,11\n").status == 2);
  CHECK(message("a b s\n10 100 110\n") == "Passed: 1, Failed: 0\n");
  CHECK_THAT(work.gatec({"sim", adder, "--stimulus", "-"}, "a,b\n10,1\n").out,
             Catch::EndsWith(",000000001011\n"));
  CHECK(work.gatec({"sim", adder, "--stimulus", "-"}, "a,b\n10,1\n11,1\n").status == 2);
  CHECK_THAT(work.gatec({"info", work.write("t.csv", "a,b,y\n0,0,0\n0,1,1\n1,0,1\n1,1,10\n")}).err,
             Catch::Contains("leading zeros"));
}

TEST_CASE("a file in UTF-16 or Latin-1 is refused as that", "[saved]") {
  const Workspace work;
  const std::string adder = work.write("adder.circ", adderOf(4).text());
  const StringRef wide("\xFF\xFE"
                       "a\0,\0s\0\n\0"
                       "0\0,\0"
                       "0\0\n\0",
                       18);
  const std::string table = work.write("t.csv", wide), toml = work.write("a.toml", wide);
  const std::string latin = work.write("latin.csv", "a,\xE9\n0,0\n1,1\n");
  for (const std::vector<std::string> &command : std::vector<std::vector<std::string>>{
           {"table", table},
           {"info", work.write("m.blif", wide)},
           {"table", latin},
           {"test", adder, latin},
           {"test", adder, table},
           {"sim", adder, "--stimulus", table},
           {"grade", toml, adder},
           {"grade", adder, adder, "--reports", work.path("out"), "--moodle", table}})
    CHECK_THAT(work.gatec(command).err, Catch::Contains("not UTF-8 text"));
}

TEST_CASE("labels in any script, and paths with spaces, go through every command", "[saved]") {
  const Workspace work;
  const std::string adder =
      work.write("mes circuits é/Сумма 1.CIRC", adderOf(2, "Вход один", "加数", "größe").text());
  const std::string rows = work.write("données/ü ber.TXT", "ВХОД_ОДИН,加数,GRÖßE\n01,10,11\n");
  CHECK(work.gatec({"test", adder, rows}).out == "Passed: 1, Failed: 0\n");
  CHECK(work.gatec({"sim", adder, "--stimulus", "-"}, "Вход один;加数\n1;2\n").out ==
        "Вход один,加数,größe\n01,10,11\n");
  const std::string mine = work.write("мой.circ", adderOf(2, "ВХОД ОДИН", "加数", "GRÖßE").text());
  CHECK(work.gatec({"grade", adder, mine}).status == 0);
  for (const auto &[form, ending] : {std::pair("blif", ".blif"),
                                     {"aiger", ".aig"},
                                     {"ir", ".ir"},
                                     {"circ", ".circ"},
                                     {"kicad", ".kicad_sch"}}) {
    const std::string copy = work.path("données/copie é") + ending;
    REQUIRE(work.gatec({"export", adder, "--to", form, "-o", copy}).status == 0);
    const Outcome proof = work.gatec({"equiv", adder, copy});
    CHECK_THAT(proof.out + proof.err, Catch::StartsWith("equal"));
  }
}

TEST_CASE("long runs of plain rows give what reading them one by one gives", "[saved]") {
  const Design adder = loadDesign(adderOf(5).source());
  for (unsigned seed = 1; seed <= 12; ++seed) {
    std::mt19937 random(seed);
    const char *gap = std::array{" ", ",", " | "}[seed % 3];
    const char *end = std::array{"\n", "\r\n", "\r", "\n"}[seed % 4];
    std::string text = formatv("b{0}a{0}s{1}", gap, end);
    std::vector<unsigned> wrongLines;
    for (unsigned line = 2; line < 4000; ++line) {
      const uint64_t a = random() % 32, b = random() % 32, oddity = random() % 2000;
      if (oddity == 0)
        wrongLines.push_back(line);
      text += spellWord({b}, 5) + gap + (oddity == 1 ? "0b" : "") + spellWord({a}, 5) + gap +
              spellWord({(a + b) ^ (oddity == 0 ? 1U << line % 5 : 0)}, 5) + end;
    }
    const VectorResults results = runVectors(adder, TableLines(text), "v.txt");
    std::vector<unsigned> found;
    found.reserve(results.failures.size());
    for (const FailedRow &row : results.failures)
      found.push_back(row.line);
    CHECK(found == wrongLines);
    CHECK(results.passed + results.failed == 3998);
  }
}

} // namespace
} // namespace gatec::test
