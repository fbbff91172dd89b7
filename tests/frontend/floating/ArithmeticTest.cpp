// Compares the floating-point circuits with this processor's own arithmetic.

#include "backends/sim/Simulator.h"
#include "frontend/floating/Number.h"
#include "ir/Verifier.h"

#include <catch2/catch.hpp>

#include <bit>
#include <cmath>
#include <random>

namespace gatec::test {
namespace {

/// Often an edge case, or so near `previous` that a sum cancels or a quotient ties.
uint64_t awkwardFloat(floating::Format format, uint64_t previous, std::mt19937_64 &random) {
  const unsigned shift = format.fractionBits();
  const uint64_t all = lowMask(shift), top = lowMask(format.exponentBits());
  const uint64_t fractions[] = {
      0, 1, all, random(), random(), random() << random() % shift, previous + random() % 3};
  const uint64_t fields[] = {0,
                             1,
                             top,
                             top - 1,
                             random(),
                             previous >> shift,
                             (previous >> shift) + random() % 8,
                             format.bias() - 2 + random() % 70};
  const uint64_t fraction = fractions[random() % 7] & all, field = fields[random() % 8] & top;
  return fraction | field << shift | (random() & 1) << (format.width - 1);
}

Design floatBench(floating::Format format) {
  using floating::Rounding;
  Design design;
  Builder ops(design.modules.emplace_back());
  ops.module.name = "bench";
  floating::Arithmetic fp(ops);
  auto operand = [&](const char *name) {
    return fp.unpack(ops.input({.name = name, .width = format.width}));
  };
  const floating::Number a = operand("a"), b = operand("b"), c = operand("c");
  const floating::Number whole = fp.roundToWhole(a, Rounding::TowardZero);
  for (const floating::Number &result :
       {fp.add(a, b), fp.add(a, fp.negate(b)), fp.multiply(a, b), fp.divide(a, b),
        fp.add(fp.multiply(a, b), c), fp.remainder(a, b), fp.squareRoot(a), whole,
        fp.roundToWhole(a, Rounding::Ceiling), fp.roundToWhole(a, Rounding::Floor),
        fp.roundToWhole(a, Rounding::HalfEven), fp.fromInteger(fp.toInteger(whole), true),
        fp.fromInteger(ops.module.ports[0].value, false), fp.unpack(fp.pack(a, {32}))})
    ops.output({.name = std::to_string(ops.module.ports.size())}, fp.pack(result, format));
  verify(design);
  return design;
}

template <class Float, class Bits>
void compareWithProcessor() {
  const floating::Format format{sizeof(Float) * 8};
  Simulator simulator(floatBench(format));
  std::mt19937_64 random(754);
  for (unsigned row = 0; row < 2000; ++row) {
    Bits bits[3] = {};
    for (unsigned i = 0; i < 3; ++i)
      simulator.set(i, {bits[i] = awkwardFloat(format, i ? bits[0] : random(), random)});
    const auto a = std::bit_cast<Float>(bits[0]), b = std::bit_cast<Float>(bits[1]);
    if (row % 8 == 0)
      simulator.set(2, {bits[2] = std::bit_cast<Bits>(-a * b)});
    simulator.settle();
    const Float saturated =
        std::isnan(a) ? 0 : std::trunc(std::clamp<Float>(a, -0x1p63, 0x1p63)) + 0;
    unsigned port = 3;
    int quotient = 0; // Some C libraries give remainder() a zero of the wrong sign.
    for (const Float expected :
         {a + b, a - b, a * b, a / b, std::fma(a, b, std::bit_cast<Float>(bits[2])),
          std::remquo(a, b, &quotient), std::sqrt(a), std::trunc(a), std::ceil(a), std::floor(a),
          std::nearbyint(a), saturated, static_cast<Float>(bits[0]),
          Float{static_cast<float>(a)}}) {
      const uint64_t want =
          std::isnan(expected) ? format.quietNan() : std::bit_cast<Bits>(expected);
      if (const uint64_t got = simulator.get(port++).value; got != want)
        FAIL(formatv("result {0} of {1:x} {2:x} {3:x}: {4:x}, not {5:x}", port - 4, bits[0],
                     bits[1], bits[2], got, want)
                 .str());
    }
  }
  SUCCEED();
}

} // namespace

TEST_CASE("Single precision is exact", "[floating]") { compareWithProcessor<float, uint32_t>(); }
TEST_CASE("Double precision is exact", "[floating]") { compareWithProcessor<double, uint64_t>(); }

} // namespace gatec::test
