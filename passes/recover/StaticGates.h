#pragma once

#include "passes/recover/Conduction.h"

namespace gatec::recover {

struct StaticGates {
  /// The first net of each is its output, which nothing that it feeds can move.
  std::vector<StagePlan> gates;
  /// The feedback transistors of Schmitt triggers, which shift a threshold and no logic.
  std::vector<uint32_t> hysteresis;
};

/// Finds the complementary CMOS gates, and records chains of inverters in `surroundings`. It also
/// weakens each pair of inverters that holds a bit behind a pass transistor, as one must be able
/// to overwrite it.
StaticGates findStaticGates(Surroundings &surroundings);

} // namespace gatec::recover
