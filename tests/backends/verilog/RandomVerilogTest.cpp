#include "tests/backends/verilog/Icarus.h"
#include "tests/support/RandomDesign.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

TEST_CASE("random netlists give the same values in Icarus as in the simulator", "[verilog]") {
  std::vector<Design> designs;
  for (unsigned seed = 0; seed < 48; ++seed)
    designs.push_back(randomDesign(seed, {.maxWidth = seed % 3 ? 8U : 64U,
                                          .fourValued = (seed & 1) != 0,
                                          .state = (seed & 2) != 0,
                                          .hierarchy = (seed & 4) != 0}));
  checkInIcarus(designs);
}

} // namespace
} // namespace gatec::test
