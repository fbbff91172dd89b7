#include "backends/Identifiers.h"

#include <catch2/catch.hpp>
#include <llvm/Support/Regex.h>

#include <random>
#include <set>

namespace gatec::test {
namespace {

TEST_CASE("a label is spelt as a reader would expect", "[identifiers]") {
  auto [label, identifier] = GENERATE(table<const char *, const char *>({
      {"carry in", "carry_in"},
      {"A<B", "A_lt_B"},
      {"Q'", "Q_n"},
      {"~{RESET}", "not_RESET"},
      {"/OE", "not_OE"},
      {"D[7..0]", "D_7_0"},
      {"4-bit adder", "n4_bit_adder"},
      {"größe", "grosse"},
      {"Łódź", "Lodz"},
      {"Счётчик", "Schyotchik"},
      {"έξοδος", "exodos"},
      {"时钟", "u65F6_u949F"},
      {"__x__", "x"},
      {"input", "input_"},
      {"logic", "logic_"},
      {"switch", "switch_"},
      {"EOF", "EOF_"},
      {"?", "unnamed"},
  }));
  CHECK(legalIdentifier(label) == identifier);
}

TEST_CASE("a label that is legal already keeps its name", "[identifiers]") {
  const InterfaceNames names = interfaceNames("a", {"a b", "a_b", "a"});
  CHECK(names.ports == std::vector<std::string>{"a_b_2", "a_b", "a"});
  CHECK(names.module == "a_circuit");
}

TEST_CASE("any bytes give a legal identifier that is new in its scope", "[identifiers]") {
  const char *pieces[] = {"a", "_", "2", " ", "or", "é", "\xff", "\xe2\x82", "+", "\n", "\\"};
  const llvm::Regex legal("^[A-Za-z](_?[A-Za-z0-9])*_?$");
  std::mt19937 random(1);
  IdentifierScope scope;
  std::set<std::string> seen;
  for (unsigned round = 0; round < 2000; ++round) {
    std::string label;
    for (unsigned length = random() % 5; length > 0; --length)
      label += pieces[random() % std::size(pieces)];
    const std::string name = scope.claim(label);
    CAPTURE(label, name);
    REQUIRE((legal.match(name) && !isReservedWord(name) && seen.insert(name).second));
  }
}

} // namespace
} // namespace gatec::test
