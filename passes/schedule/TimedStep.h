#pragma once

#include "passes/schedule/SteadyCircuit.h"
#include "passes/schedule/StepFunction.h"

#include <set>

namespace gatec {

enum class StepKind : uint8_t { ChangeInputs, ClockRises, ClockFalls };

/// A moment in a step at which a stored value or a memory was seen to be triggered.
struct Firing {
  StepKind step;
  bool isMemory;
  /// Into `SteadyCircuit::stored`, or the memories.
  uint32_t index;
  uint32_t time;
  auto operator<=>(const Firing &) const = default;
};

/// The exact effect of a step, delays and races included, or nothing if that looks like being
/// far more than `mostCells`.
///
/// State is followed through the first change of each of its controls, and at the moments in
/// `seen`. The function gives up if state would fire at any other.
std::optional<StepFunction> compileStep(const SteadyCircuit &circuit, StepKind kind,
                                        const std::set<Firing> &seen, size_t mostCells);

/// Fills the slots of the output ports, from the inputs and the state.
StepFunction compileOutputs(const SteadyCircuit &circuit);
/// Fills the slots of the stored values that folded into plain logic.
StepFunction compileFoldedState(const SteadyCircuit &circuit);

} // namespace gatec
