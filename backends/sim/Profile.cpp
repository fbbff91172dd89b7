#include "backends/sim/Profile.h"

#include "passes/netlist/CellOrder.h"

namespace gatec {

constexpr unsigned kStepKinds = 3;

std::set<Firing> Profile::firingsIn(const SteadyCircuit &circuit, const Module &flat) const {
  std::set<Firing> seen;
  for (auto [node, when] : firings) {
    const bool isMemory = changesMemory(flat[node].op);
    const auto stored = llvm::lower_bound(circuit.stored, node);
    const uint32_t index = isMemory ? flat[node].parameter : stored - circuit.stored.begin();
    if (isMemory || (stored != circuit.stored.end() && *stored == node))
      seen.insert({static_cast<StepKind>(when % kStepKinds), isMemory, index, when / kStepKinds});
  }
  return seen;
}

ProfilingMachine::ProfilingMachine(const EventProgram &program)
    : Machine(program.spec), program(program) {
  notes.surprising.resize(program.spec.nodeCount);
  for (Value node = 0; node < program.spec.nodeCount; ++node)
    if (const Module &flat = program.module();
        flat[node].op == Op::Delay ||
        (flat[node].op == Op::Latch && flat.constant(flat[node].operands[0]) != 1U))
      suspects.push_back(node);
  engine.log = &log;
}

void ProfilingMachine::afterEvents(bool wasTick) {
  const StepKind kind = !wasTick                            ? StepKind::ChangeInputs
                        : get(program.spec.clockPort).value ? StepKind::ClockRises
                                                            : StepKind::ClockFalls;
  for (const auto [node, time] : log)
    hasNews |= notes.firings.insert({node, time * kStepKinds + static_cast<unsigned>(kind)}).second;
  if (wasTick) {
    ++notes.ticks;
    notes.tickWork += work() - workBefore;
  }
  workBefore = work();
  // Looking after every step would slow a circuit in which little happens, and looking at even
  // intervals could miss one phase of its cycle for ever.
  if (work() < nextLook)
    return;
  nextLook = work() + ++looks * 2'654'435'761 % (suspects.size() + 1);
  lookForSurprises();
}

void ProfilingMachine::afterHandover() {
  workBefore = work();
  // This state may be why a step gave up.
  lookForSurprises();
}

void ProfilingMachine::lookForSurprises() {
  llvm::erase_if(suspects, [&](Value node) {
    const Cell &cell = program.module()[node];
    if (cell.op == Op::Delay ? !engine.get(node).undefined : engine.get(cell.operands[0]).value)
      return false;
    notes.surprising[node] = true;
    return hasNews = true;
  });
}

bool ProfilingMachine::refreshProfile() {
  notes.histories.resize(program.spec.nodeCount);
  for (Value node = 0; NetHistory & history : notes.histories) {
    hasNews |= (history.changes == 0) != (engine.changes(node) == 0);
    history = {engine.changes(node), engine.get(node)};
    ++node;
  }
  return std::exchange(hasNews, false);
}

} // namespace gatec
