#pragma once

#include "backends/sim/EventProgram.h"
#include "passes/schedule/StepPlan.h"
#include "passes/schedule/TimedStep.h"

#include <llvm/ADT/DenseSet.h>

#include <array>

namespace gatec {

/// The plans for a CompiledSteps, in the order of its members. A step that has none needs events.
struct StepPlans {
  static constexpr std::array kNames = {"changeInputs", "clockRises", "clockFalls", "findOutputs",
                                        "findFoldedState"};
  std::array<std::optional<StepPlan>, kNames.size()> plans;
  std::vector<CompiledSteps::Stored> stored;
};

/// A machine that notes when its state fires, and from that plans its compiled steps.
class ProfilingMachine : public Machine {
public:
  explicit ProfilingMachine(const EventProgram &program);

  /// Nothing if the circuit can only be run by events. A step of over `mostCells` gets no plan.
  /// `cellsPerEvent` says how many compiled cells cost as much as one node's event; if it is given,
  /// plans that would be slower than events are dropped.
  std::optional<StepPlans> planSteps(size_t mostCells, std::optional<unsigned> cellsPerEvent);
  uint64_t work() const { return engine.work(); }

protected:
  void afterEvents(bool wasTick) override;

  const EventProgram &program;
  /// Whether something has been seen that the last plans did not know of.
  bool hasNews = true;

private:
  void lookForSurprises();

  std::vector<EventEngine::Change> log;
  /// The node of each firing, and its time and step in one number.
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> firings;
  /// As findSteadyCircuit() takes it.
  std::vector<bool> surprising;
  uint64_t nextLook = 0;
  uint64_t ticksSeen = 0, tickWork = 0, workBefore = 0;
};

} // namespace gatec
