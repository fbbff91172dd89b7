#include "backends/sim/SelfCompilingMachine.h"

#include "backends/sim/Oscillation.h"

namespace gatec {

SelfCompilingMachine::SelfCompilingMachine(const EventProgram &program, Schedule schedule)
    : ProfilingMachine(program), schedule(schedule),
      nextCompile(schedule == Schedule::Native ? 0 : compileCost()) {
  constexpr unsigned kCellsPerEvent = 12;
  limits.cellsPerEvent = schedule == Schedule::Native ? 0 : kCellsPerEvent;
  if (schedule == Schedule::EventDriven)
    engine.log = nullptr;
}

Diagnostic SelfCompilingMachine::oscillation() const {
  return describeOscillation(program, engine, memories);
}

void SelfCompilingMachine::afterEvents(bool wasTick) {
  if (schedule == Schedule::EventDriven)
    return;
  ProfilingMachine::afterEvents(wasTick);
  if (work() >= nextCompile / 4 && !std::exchange(isWarm, true))
    endWarmUp();
  if (work() < nextCompile)
    return;
  if (refreshProfile())
    compile();
  nextCompile = (native ? 1 : 8) * work() + (compiles + 1) / 2 * compileCost();
}

void SelfCompilingMachine::compile() {
  constexpr unsigned kTriesWithoutFallback = 3;
  std::vector<StepPlans> sets = planSteps(program.module(), profile(), limits);
  // News only makes the general steps larger.
  if (schedule == Schedule::Automatic && !sets.empty())
    limits.triesGeneral = sets.back().quiet.empty();
  // Only events show which nets have stopped being quiet, and a fallback would run in their place.
  if (++compiles <= kTriesWithoutFallback && schedule == Schedule::Automatic && sets.size() > 1)
    sets.pop_back();
  native = NativeSteps::generate(std::move(sets), memories);
  useSteps(native ? &native->steps : nullptr);
}

} // namespace gatec
