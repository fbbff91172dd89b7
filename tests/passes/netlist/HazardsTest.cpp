#include "passes/netlist/Hazards.h"

#include "ir/TextForm.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

/// The codes found in a two-stage shift register whose second clock is `%late`.
std::string hazardsWith(const std::string &secondClock) {
  std::string codes;
  for (const Diagnostic &found : findTimingHazards(parseDesign(R"(module "m"
         %clk = input 1 "clk"
         %d = input 1 "d"
         %0 = const 1 0
         %1 = const 1 1
         %first = register 1 %clk %1 %d %0 %0 %0
         %shown = delay 1 %first 5
         %second = register 1 %late %1 %shown %0 %0 %0
         output %second "q"
       )" + secondClock)))
    codes += found.code;
  return codes;
}

TEST_CASE("pulses and late clocks are found, and harmless skew is not", "[netlist]") {
  CHECK(hazardsWith("%late = delay 1 %clk 4").empty());
  CHECK(hazardsWith("%late = delay 1 %clk 5") == "late-clock");
  CHECK(hazardsWith("%late = and 1 %clk %d").empty());
  CHECK(hazardsWith("%n = not 1 %clk\n%slow = delay 1 %n 2\n%late = and 1 %clk %slow") ==
        "delay-pulse");
}

} // namespace
} // namespace gatec::test
