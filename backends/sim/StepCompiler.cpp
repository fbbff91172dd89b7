#include "backends/sim/StepCompiler.h"

#include "passes/netlist/CellOrder.h"
#include "passes/schedule/Lookups.h"

namespace gatec {

constexpr unsigned kStepKinds = 3;

ProfilingMachine::ProfilingMachine(const EventProgram &program)
    : Machine(program.spec), program(program) {
  engine.log = &log;
}

void ProfilingMachine::afterEvents(bool wasTick) {
  const StepKind kind = !wasTick                            ? StepKind::ChangeInputs
                        : get(program.spec.clockPort).value ? StepKind::ClockRises
                                                            : StepKind::ClockFalls;
  for (const EventEngine::Change &change : log)
    hasNews |= firings.insert({change.node, change.time * kStepKinds + static_cast<unsigned>(kind)})
                   .second;
}

static std::vector<CompiledSteps::Stored> describeStored(const SteadyCircuit &circuit) {
  std::vector<CompiledSteps::Stored> stored;
  for (Value node : circuit.stored)
    stored.push_back({node, false, false});
  for (const ModulePort &port : circuit.module.ports)
    if (port.rail != Rail::Data && port.owner >= circuit.portCount) {
      CompiledSteps::Stored &owner = stored[port.owner - circuit.portCount];
      (port.rail == Rail::Undefined ? owner.hasUndefined : owner.hasFloating) = true;
    }
  return stored;
}

std::optional<StepPlans> ProfilingMachine::planSteps(size_t mostCells) {
  hasNews = false;
  if (!std::exchange(analysed, true))
    circuit = findSteadyCircuit(program.module());
  if (!circuit) {
    engine.log = nullptr;
    log.clear();
    return std::nullopt;
  }

  std::set<Firing> seen;
  for (auto [node, when] : firings) {
    const Cell &cell = program.module()[node];
    const bool isMemory = changesMemory(cell.op);
    const auto index = llvm::lower_bound(circuit->stored, node) - circuit->stored.begin();
    if (isMemory || storesData(cell.op))
      seen.insert({static_cast<StepKind>(when % kStepKinds), isMemory,
                   static_cast<uint32_t>(isMemory ? cell.parameter : index), when / kStepKinds});
  }

  // A step that is many times the size of the circuit would be slower than its events.
  mostCells = std::min(mostCells, 16 * program.module().cells.size() + 2000);
  StepPlans result{.stored = describeStored(*circuit)};
  auto *next = result.plans.begin();
  auto plan = [&](std::optional<StepFunction> function) {
    if (function && function->logic.cells.size() <= mostCells)
      next->emplace(useLookups(std::move(*function), 3 * circuit->indexCount()));
    return next++->has_value();
  };
  for (StepKind kind : {StepKind::ChangeInputs, StepKind::ClockRises, StepKind::ClockFalls})
    plan(compileStep(*circuit, kind, seen));
  if (!plan(compileOutputs(*circuit)) || !plan(compileFoldedState(*circuit)))
    return std::nullopt;
  return result;
}

} // namespace gatec
