#include "backends/sim/StepCompiler.h"

#include "passes/netlist/CellOrder.h"
#include "passes/schedule/Lookups.h"
#include "passes/schedule/RegisterFiles.h"

namespace gatec {

constexpr unsigned kStepKinds = 3;
/// A clock cycle of this many cells is quick however idle the circuit has been so far.
constexpr unsigned kAlwaysWorthwhile = 1000;

ProfilingMachine::ProfilingMachine(const EventProgram &program)
    : Machine(program.spec), program(program), surprising(program.spec.nodeCount) {
  engine.log = &log;
}

void ProfilingMachine::afterEvents(bool wasTick) {
  const StepKind kind = !wasTick                            ? StepKind::ChangeInputs
                        : get(program.spec.clockPort).value ? StepKind::ClockRises
                                                            : StepKind::ClockFalls;
  for (const EventEngine::Change &change : log)
    hasNews |= firings.insert({change.node, change.time * kStepKinds + static_cast<unsigned>(kind)})
                   .second;
  if (wasTick) {
    ++ticksSeen;
    tickWork += work() - workBefore;
  }
  workBefore = work();
  // Looking at every node after every step would slow a circuit in which little happens.
  if (work() < nextLook)
    return;
  nextLook = work() + program.spec.nodeCount;
  lookForSurprises();
}

void ProfilingMachine::lookForSurprises() {
  for (Value node = 0; node < program.spec.nodeCount; ++node) {
    const Cell &cell = program.module()[node];
    if (cell.op == Op::Delay ? engine.get(node).undefined != 0
                             : cell.op == Op::Latch && !engine.get(cell.operands[0]).value) {
      hasNews |= !surprising[node];
      surprising[node] = true;
    }
  }
}

static StepFunction optimized(StepFunction function, unsigned spareSlot) {
  foldSmallCones(function);
  indexRegisterFiles(function, spareSlot);
  tabulateSmallCones(function);
  return function;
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

std::optional<StepPlans> ProfilingMachine::planSteps(size_t mostCells,
                                                     std::optional<unsigned> cellsPerEvent) {
  hasNews = false;
  const std::optional<SteadyCircuit> circuit = findSteadyCircuit(program.module(), surprising);
  if (!circuit)
    return std::nullopt;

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
      next->emplace(optimized(std::move(*function), 3 * circuit->indexCount()));
    return next++->has_value();
  };
  for (StepKind kind : {StepKind::ChangeInputs, StepKind::ClockRises, StepKind::ClockFalls})
    plan(compileStep(*circuit, kind, seen));
  if (!plan(compileOutputs(*circuit)) || !plan(compileFoldedState(*circuit)))
    return std::nullopt;

  // Events cost only what changes, so they win in a large circuit where little does.
  std::optional<StepPlan> &rises = result.plans[static_cast<unsigned>(StepKind::ClockRises)];
  std::optional<StepPlan> &falls = result.plans[static_cast<unsigned>(StepKind::ClockFalls)];
  if (cellsPerEvent && ticksSeen &&
      (!rises || !falls ||
       rises->usualCost() + falls->usualCost() >
           kAlwaysWorthwhile + *cellsPerEvent * 2 * tickWork / ticksSeen)) {
    hasNews = true;
    return std::nullopt;
  }
  return result;
}

} // namespace gatec
