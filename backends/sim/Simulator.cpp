#include "backends/sim/Simulator.h"

#include "backends/sim/NativeSteps.h"
#include "backends/sim/Oscillation.h"

namespace gatec {

/// Compiles itself once it has spent about as long on events as compiling takes, and again if it
/// keeps meeting races that the compiled steps did not foresee.
class SelfCompilingMachine : public ProfilingMachine {
public:
  SelfCompilingMachine(const EventProgram &program, Schedule schedule)
      : ProfilingMachine(program), schedule(schedule),
        nextCompile(schedule == Schedule::Native ? 0 : compileCost()) {}

  Diagnostic oscillation() const { return describeOscillation(program, engine, memories); }
  Word net(Value value) const { return engine.get(value); }

private:
  static constexpr unsigned kCellsPerEvent = 6;

  /// In node evaluations.
  uint64_t compileCost() const { return 50'000 + 200 * uint64_t{program.spec.nodeCount}; }

  void afterEvents(bool wasTick) override {
    if (schedule == Schedule::EventDriven)
      return;
    ProfilingMachine::afterEvents(wasTick);
    if (!hasNews || work() < nextCompile)
      return;
    std::optional<StepPlans> plans = planSteps(
        ~size_t{0}, schedule == Schedule::Native ? std::nullopt : std::optional(kCellsPerEvent));
    native = plans ? NativeSteps::generate(std::move(*plans), memories) : nullptr;
    useSteps(native ? &native->steps : nullptr);
    // Plans that were not worth running are also the slowest to make.
    nextCompile = (native ? 2 : 64) * work() + compileCost();
  }

  Schedule schedule;
  uint64_t nextCompile;
  std::unique_ptr<NativeSteps> native;
};

struct Simulator::State {
  State(Design design, const SimulatorOptions &options)
      : program(std::move(design), options.watchNets),
        ports(program.module().ports.begin(), program.module().ports.end()),
        machine(program, options.watchNets ? Schedule::EventDriven : options.schedule) {}

  EventProgram program;
  std::vector<Port> ports;
  SelfCompilingMachine machine;
};

Simulator::Simulator(Design design, const SimulatorOptions &options)
    : state(std::make_unique<State>(std::move(design), options)) {}

Simulator::~Simulator() = default;

ArrayRef<Port> Simulator::ports() const { return state->ports; }
void Simulator::reset() { state->machine.reset(); }
void Simulator::set(unsigned port, Word value) { state->machine.set(port, value); }
Word Simulator::get(unsigned port) const { return state->machine.get(port); }
bool Simulator::settle() { return state->machine.settle(); }
bool Simulator::tick(uint64_t count) { return state->machine.tick(count); }
Diagnostic Simulator::oscillation() const { return state->machine.oscillation(); }
const Module &Simulator::flatModule() const { return state->program.module(); }
Word Simulator::net(Value value) const { return state->machine.net(value); }
uint64_t Simulator::eventSteps() const { return state->machine.eventSteps(); }

} // namespace gatec
