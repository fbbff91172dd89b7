#include "backends/sim/Simulator.h"
#include "tests/support/Sketch.h"

#include <catch2/catch.hpp>

namespace gatec::test {

/// The result of a part whose operands are `width` bits wide, as is the result by default.
static uint64_t floatResult(StringRef name, StringRef settings, unsigned width,
                            ArrayRef<uint64_t> operands, unsigned resultWidth = 0,
                            Point resultAt = {100, 100}) {
  const Point places[] = {{60, operands.size() == 1 ? 100 : 90}, {60, 110}, {80, 80}};
  Sketch sketch("4.1.0");
  sketch.part(name, {100, 100}, settings).output(resultAt, "y", resultWidth ? resultWidth : width);
  for (const auto &[at, operand] : llvm::zip(places, operands))
    sketch.part("Constant", at, formatv("width={0};value={1:x}", width, operand).str());
  Simulator simulator(loadDesign(sketch.source()));
  simulator.settle();
  return simulator.get(0).value;
}

TEST_CASE("Floating-point parts compute what Logisim-evolution does", "[floating]") {
  CHECK(floatResult("FPAdder", "", 32, {0x3f800000, 0x40000000}) == 0x40400000);
  CHECK(floatResult("FPSubtractor", "fpwidth=16", 16, {0x3c00, 0x4000}) == 0xbc00);
  CHECK(floatResult("FPMultiplier", "fpwidth=8", 8, {0x77, 0x40}) == 0x78);
  CHECK(floatResult("FPDivider", "", 32, {0x40a00000, 0x40400000}, 32, {90, 120}) == 0xbf800000);
  CHECK(floatResult("FPMinMax", "", 32, {0, 0x80000000}, 32, {100, 90}) == 0x80000000);
  CHECK(floatResult("FPComparator", "", 32, {0, 0x80000000}, 1) == 1);
  CHECK(floatResult("FPRound", "", 32, {0xbf000000}) == 0);
  CHECK(floatResult("FPToInt", "", 32, {0xc0200000}, 8) == 0xfe);
  CHECK(floatResult("IntToFP", "", 8, {0xfe}, 32) == 0xc0000000);
}

TEST_CASE("Floating-point parts round twice where Java does", "[floating]") {
  CHECK(floatResult("FPMultiplier", "multiplyMode=fusedMultiplyAdd", 32,
                    {0xb526549f, 0x3ec00000, 0x803c7fff}) == 0xb4797eee);
  CHECK(floatResult("FPToFP", "fpwidthin=64;fpwidthout=16", 64, {0x3ff0020000000001}, 16) ==
        0x3c00);
}

TEST_CASE("An unwired floating-point operand is NaN", "[floating]") {
  CHECK(floatResult("FPAdder", "", 32, {}) == 0x7fc00000);
  CHECK(floatResult("FPAdder", "", 32, {}, 1, {80, 120}) == 1);
}

TEST_CASE("Transcendental parts are refused by name and place", "[floating]") {
  CHECK_THROWS_WITH(floatResult("FPLogarithm", "", 32, {}),
                    Catch::Contains("FPLogarithm") && Catch::Contains("(100,100)"));
}

TEST_CASE("The binary to BCD converter gives decimal digits", "[ttl]") {
  Sketch sketch("4.1.0");
  sketch.part("Binary_to_BCD_converter", {100, 100}).input({70, 100}, "n", 9);
  for (const int x : {100, 160, 220})
    sketch.output({x, 80}, "", 4);
  Simulator simulator(loadDesign(sketch.source()));
  for (unsigned n = 0; n < 512; n += 7) {
    simulator.set(3, {n});
    simulator.settle();
    CHECK(
        formatv("{0}{1}{2}", simulator.get(0).value, simulator.get(1).value, simulator.get(2).value)
            .str() == std::to_string(1000 + n).substr(1));
  }
}

} // namespace gatec::test
