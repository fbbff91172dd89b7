#pragma once

#include "passes/cmos/MappedLogic.h"
#include "passes/cmos/Technology.h"

namespace gatec::test {

/// Simulates complementary logic transistor by transistor, with body diodes, on 64 rows. Requires
/// that no current runs from rail to rail, that every stage's output is within the series limits
/// of just one rail, and that no stage controls one joined to it. Returns the sinks.
std::vector<uint64_t> simulateSwitches(const MappedLogic &logic, const Technology &technology,
                                       ArrayRef<uint64_t> sources);

} // namespace gatec::test
