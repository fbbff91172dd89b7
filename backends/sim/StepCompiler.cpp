#include "backends/sim/StepCompiler.h"

#include "passes/schedule/Lookups.h"
#include "passes/schedule/RegisterFiles.h"

namespace gatec {
namespace {

/// A clock cycle of this many cells is quick however idle the circuit has been so far.
constexpr size_t kAlwaysWorthwhile = 1000;
constexpr size_t kAnyCost = ~size_t{0} / 64;

std::vector<CompiledSteps::Stored> describeStored(const SteadyCircuit &circuit) {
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

/// Plans the clock's steps first, since they decide whether the others are wanted.
class StepPlanner {
public:
  StepPlanner(const Module &flat, const Profile &profile, ArrayRef<QuietNet> quiet,
              size_t mostCells)
      // A step that is many times the size of the circuit would be slower than its events.
      : mostCells(std::min(mostCells, 16 * flat.cells.size() + 2000)),
        circuit(findSteadyCircuit(flat, profile.surprising, quiet)) {
    if (!circuit)
      return;
    seen = profile.firingsIn(*circuit, flat);
    result.stored = describeStored(*circuit);
    for (const QuietNet &net : quiet)
      result.quiet.push_back({net.cell, net.word});
  }

  /// The cost of a clock cycle, or nothing if it would be over `mostCost`.
  std::optional<size_t> planClock(size_t mostCost) {
    if (!circuit)
      return std::nullopt;
    size_t cost = 0;
    for (StepKind kind : {StepKind::ClockRises, StepKind::ClockFalls}) {
      // Tables, arrays and branches shrink the circuit's own logic, but not its copies in time.
      const std::optional<StepPlan> &step =
          plan(kind, mostCost - cost + 2 * circuit->module.cells.size());
      cost = step ? cost + step->usualCost() : kAnyCost;
      if ((cost = std::min(cost, kAnyCost)) > mostCost)
        return std::nullopt;
    }
    return cost;
  }

  void finish(std::vector<StepPlans> &sets) {
    auto &[changeInputs, rises, falls, outputs, foldedState] = result.plans;
    if (!(outputs = optimize(compileOutputs(*circuit), mostCells)) ||
        !(foldedState = optimize(compileFoldedState(*circuit), mostCells)))
      return;
    plan(StepKind::ChangeInputs, mostCells);
    sets.push_back(std::move(result));
  }

private:
  const std::optional<StepPlan> &plan(StepKind kind, size_t largest) {
    largest = std::min(largest, mostCells);
    return result.plans[static_cast<unsigned>(kind)] =
               optimize(compileStep(*circuit, kind, seen, largest), largest);
  }

  std::optional<StepPlan> optimize(std::optional<StepFunction> function, size_t largest) const {
    if (!function || function->logic.cells.size() > largest ||
        function->logic.constant(function->gaveUp) == 1U)
      return std::nullopt;
    foldSmallCones(*function);
    indexRegisterFiles(*function, 3 * circuit->indexCount());
    tabulateSmallCones(*function);
    return StepPlan(std::move(*function));
  }

  size_t mostCells;
  std::optional<SteadyCircuit> circuit;
  std::set<Firing> seen;
  StepPlans result;
};

} // namespace

std::vector<StepPlans> planSteps(const Module &flat, const Profile &profile, PlanLimits limits) {
  std::vector<StepPlans> sets;
  // Wiring and delays, which fold away, are seldom over three quarters of the cells.
  if (flat.cells.size() / 4 > limits.mostCells)
    return sets;
  // Events cost only what changes, so they win in a large circuit where little does.
  const bool isChoosy = limits.cellsPerEvent && profile.ticks;
  const size_t mostCost =
      isChoosy ? kAlwaysWorthwhile + 2 * limits.cellsPerEvent * profile.tickWork / profile.ticks
               : kAnyCost;
  std::optional<StepPlanner> general;
  std::optional<size_t> generalCost;
  if (limits.triesGeneral)
    generalCost =
        general.emplace(flat, profile, ArrayRef<QuietNet>(), limits.mostCells).planClock(mostCost);

  constexpr size_t kQuickEnough = 200;
  if (!limits.cellsPerEvent || (isChoosy && generalCost.value_or(kAnyCost) > kQuickEnough)) {
    StepPlanner special(flat, profile, chooseQuietNets(flat, profile.histories), limits.mostCells);
    if (special.planClock(isChoosy && generalCost ? *generalCost / 2 : mostCost))
      special.finish(sets);
  }
  if (generalCost)
    general->finish(sets);
  return sets;
}

} // namespace gatec
