#include "backends/sim/Simulator.h"

#include "backends/sim/Oscillation.h"

namespace gatec {

struct Simulator::State {
  State(Design design, const SimulatorOptions &options)
      : options(options), program(std::move(design), options.watchNets),
        ports(program.module().ports.begin(), program.module().ports.end()) {}

  SimulatorOptions options;
  EventProgram program;
  std::vector<Port> ports;
  EventEngine engine = program.makeEngine();
  std::vector<MemoryStore> memories = program.makeMemories();
};

Simulator::Simulator(Design design, const SimulatorOptions &options)
    : state(std::make_unique<State>(std::move(design), options)) {
  reset();
}

Simulator::~Simulator() = default;

ArrayRef<Port> Simulator::ports() const { return state->ports; }

void Simulator::reset() {
  state->engine.reset();
  state->program.fillMemories(state->memories);
  for (const ModulePort &port : flatModule().ports)
    if (port.isInput())
      state->engine.set(port.value, port.rest);
}

void Simulator::set(unsigned port, Word value) {
  state->engine.set(flatModule().ports[port].value, value);
}

Word Simulator::get(unsigned port) const { return net(flatModule().ports[port].value); }

bool Simulator::settle() { return state->engine.settle(state->memories.data()); }

bool Simulator::tick(uint64_t count) {
  if (!settle())
    return false;
  const auto clock = llvm::find_if(ports(), [](const Port &port) { return port.isClock(); });
  const unsigned number = clock - ports().begin();
  for (; count > 0 && clock != ports().end(); --count) {
    set(number, {get(number).value ^ 1});
    if (!settle())
      return false;
  }
  return true;
}

Diagnostic Simulator::oscillation() const {
  return describeOscillation(state->program, state->engine, state->memories);
}

const Module &Simulator::flatModule() const { return state->program.module(); }

Word Simulator::net(Value value) const { return state->engine.get(value); }

} // namespace gatec
