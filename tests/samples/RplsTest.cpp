#include "tests/samples/Script.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

bool beats(unsigned mine, unsigned theirs) {
  enum { Rock, Paper, Lizard, Spock };
  return (mine == Paper && (theirs == Rock || theirs == Spock)) ||
         (mine == Lizard && (theirs == Paper || theirs == Spock)) ||
         (mine == Rock && theirs == Lizard) || (mine == Spock && theirs == Rock);
}

TEST_CASE("rpls follows its rules", "[samples]") {
  Script script("rpls");
  std::string table = "A1,A0,B1,B0,W1,W0,A Wins,B Wins\n";
  for (unsigned a = 0; a < 4; ++a)
    for (unsigned b = 0; b < 4; ++b) {
      script.set("A1", a / 2);
      script.set("A0", a % 2);
      script.set("B1", b / 2);
      script.set("B0", b % 2);
      script.run();
      const unsigned verdict = beats(a, b) ? 0b00 : beats(b, a) ? 0b11 : 0b01;
      script.expect("W1", verdict / 2);
      script.expect("W0", verdict % 2);
      script.expect("A Wins", beats(a, b));
      script.expect("B Wins", beats(b, a));
      table += formatv("{0},{1},{2},{3},{4},{5},{6:d},{7:d}\n", a / 2, a % 2, b / 2, b % 2,
                       verdict / 2, verdict % 2, beats(a, b), beats(b, a));
    }
  CHECK(Workspace().gatec({"table", samplePath("rpls"), "--format", "csv"}).out == table);
  script.checkCpp();
  script.checkVerilog();
}

} // namespace
} // namespace gatec::test
