#include "backends/sim/Simulator.h"

#include "backends/sim/SelfCompilingMachine.h"

namespace gatec {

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
