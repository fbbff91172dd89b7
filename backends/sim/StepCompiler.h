#pragma once

#include "backends/sim/Profile.h"
#include "passes/schedule/StepPlan.h"

#include <array>

namespace gatec {

/// The plans for a CompiledSteps, in the order of its members. A step that has none needs events.
struct StepPlans {
  static constexpr std::array kNames = {"changeInputs", "clockRises", "clockFalls", "findOutputs",
                                        "findFoldedState"};
  std::array<std::optional<StepPlan>, kNames.size()> plans;
  std::vector<CompiledSteps::Stored> stored;
  std::vector<CompiledSteps::Quiet> quiet;
};

struct PlanLimits {
  /// A step of more cells gets no plan.
  size_t mostCells = ~size_t{0};
  /// How many compiled cells take as long as one node's event. Plans that would be slower than
  /// events are dropped. With 0, every plan that can be made is.
  unsigned cellsPerEvent = 0;
  /// Whether to try for plans that take no net for a constant.
  bool triesGeneral = true;
};

/// Up to two sets of plans: one that takes quiet nets for constants, if that pays, and then one
/// that does not. None if the circuit is best run by events.
std::vector<StepPlans> planSteps(const Module &flat, const Profile &profile, PlanLimits limits);

} // namespace gatec
