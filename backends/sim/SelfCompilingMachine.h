#pragma once

#include "backends/sim/NativeSteps.h"
#include "backends/sim/Simulator.h"

namespace gatec {

/// Compiles itself once it has spent about as long on events as compiling takes, and again if it
/// keeps meeting what the compiled steps did not foresee.
class SelfCompilingMachine : public ProfilingMachine {
public:
  SelfCompilingMachine(const EventProgram &program, Schedule schedule);

  Diagnostic oscillation() const;
  Word net(Value value) const { return engine.get(value); }

private:
  void afterEvents(bool wasTick) override;
  void compile();
  /// In node evaluations.
  uint64_t compileCost() const { return 50'000 + 200 * uint64_t{program.spec.nodeCount}; }

  Schedule schedule;
  PlanLimits limits;
  uint64_t nextCompile;
  unsigned compiles = 0;
  bool isWarm = false;
  std::unique_ptr<NativeSteps> native;
};

} // namespace gatec
