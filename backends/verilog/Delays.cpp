// Most gated clocks and latches work whatever the delays, and those that do not have no one shape.
// So beyond the hazards that can be proved, a design that has any such part is run both ways.

#include "backends/verilog/Delays.h"

#include "backends/sim/Simulator.h"
#include "backends/verilog/InputWalk.h"
#include "ir/Builder.h"
#include "ir/MixedCircuit.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ControlCone.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/Hazards.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"
#include "passes/netlist/StartingDelays.h"

namespace gatec::verilog {
namespace {

/// A trial takes this many steps, or fewer if that would pass the number of steps times cells.
constexpr size_t kTrialSteps = 400, kMinTrialSteps = 32, kTrialWork = 2'000'000;

/// What a net follows, apart from inverters and slices.
Value sourceOf(const Module &flat, Value value) {
  // The count ends the walk in a ring of inverters.
  for (unsigned hops = 0; hops < 1000; ++hops) {
    const Op op = flat[value].op;
    if (op != Op::Wire && op != Op::Not && op != Op::Slice)
      break;
    value = flat[value].operands[0];
  }
  return value;
}

/// A gate before a clock may glitch, a latch races its enable against its data, and a clock that
/// is also data races itself.
bool mayRace(const Module &flat) {
  std::vector<bool> isClock(flat.cells.size());
  for (const Cell &cell : flat.cells)
    for (Value control : controlOperands(cell)) {
      const Value source = sourceOf(flat, control);
      if (flat[source].op != Op::Input && flat[source].op != Op::Constant)
        return true;
      if (control == cell.operands[0] && flat[source].op == Op::Input)
        isClock[source] = true;
    }
  return llvm::any_of(flat.cells, [&](const Cell &cell) {
    auto followsClock = [&](Value operand) { return isClock[sourceOf(flat, operand)]; };
    if (cell.op == Op::Register)
      return followsClock(cell.operands[RegisterPin::Enable]) ||
             followsClock(cell.operands[RegisterPin::Data]);
    return cell.op > Op::Not && cell.op <= Op::Mux && llvm::any_of(cell.operands, followsClock);
  });
}

Diagnostic warningAt(const Part &part, const char *code, StringRef what) {
  return {code, part.place, part.describe() + what.str(), {}, Severity::Warning};
}

/// Its value and whether it floats then go round apart, and without delays may never settle.
const Part *transistorInLoop(const Design &flat, ArrayRef<std::vector<Value>> loops) {
  for (const std::vector<Value> &loop : loops)
    for (Value value : loop)
      if (const Part &part = flat.parts[flat.top()[value].part];
          part.kind == "Transistor" || part.kind == "Transmission Gate")
        return &part;
  return nullptr;
}

/// Whether it keeps its value then rests on its enable falling before its data does.
const Part *latchFeedingItself(const Design &flat) {
  auto isLatch = [&](Value value) { return flat.top()[value].op == Op::Latch; };
  for (const std::vector<Value> &loop :
       findLoops(flat.top(), [](Op op) { return op == Op::Register; }))
    if (llvm::count_if(loop, isLatch) == 1)
      return &flat.parts[flat.top()[*llvm::find_if(loop, isLatch)].part];
  return nullptr;
}

/// Shows each stored value on a new output.
Design withStateShown(Design flat) {
  Module &module = flat.top();
  for (Value value = 0; value < module.cells.size(); ++value)
    if (holdsValue(module[value].op))
      Builder(module).output({}, value);
  return flat;
}

/// The first register or output that differs between a run with delays and one without, or the
/// design as a whole if only the first settles.
std::optional<PartId> findRace(const Design &design) {
  const Design shown = withStateShown(flatten(design));
  const Module &module = shown.top();
  Simulator timed(shown, {Schedule::EventDriven});
  Simulator instant(
      splitLoops(resolveValues(
          shown, {.showUndefined = false, .showFloating = false, .strictEdges = false})),
      {Schedule::EventDriven});
  InputWalk walk(timed.ports());
  const size_t steps = std::clamp(kTrialWork / module.cells.size(), kMinTrialSteps, kTrialSteps);
  for (size_t step = 0; step < steps && walk.applyTo(timed); ++step, walk.advance()) {
    if (!walk.applyTo(instant))
      return 0;
    for (unsigned port = module.ports.size(); port-- > 0;) {
      const Word wanted = timed.get(port);
      if ((wanted.value ^ instant.get(port).value) & ~wanted.undefined)
        return module[module.ports[port].value].part;
    }
  }
  return std::nullopt;
}

/// A latch of gates, or a capacitor that charges slowly enough to reset something.
std::optional<PartId> findStartingLevel(const Design &design) {
  for (const Module &module : design.modules)
    for (const Cell &cell : module.cells)
      if (givesStartingLevel(module, cell) && module[cell.operands[0]].parameter != kCapacitorDelay)
        return cell.part;
  return std::nullopt;
}

} // namespace

bool hasDelays(const Design &design) {
  return llvm::any_of(design.modules, [](const Module &module) {
    return llvm::any_of(module.cells, [](const Cell &cell) { return cell.op == Op::Delay; });
  });
}

std::vector<Diagnostic> findNeedForDelays(const Design &design, const Design &lowered) {
  if (!hasDelays(design))
    return {};
  if (std::vector<Diagnostic> hazards = findTimingHazards(design); !hazards.empty())
    return hazards;
  const Design settled = flatten(lowered);
  const std::vector<std::vector<Value>> loops = findLoops(settled.top());
  if (const Part *part = transistorInLoop(settled, loops))
    return {warningAt(*part, "switch-loop", " is in a loop of transistors")};
  if (const Part *part = latchFeedingItself(settled))
    return {warningAt(*part, "latch-loop", " feeds itself while it is open")};
  if (!loops.empty() || mayRace(settled.top()))
    if (const std::optional<PartId> racing = findRace(design))
      return {warningAt(design.parts[*racing], "race",
                        " takes a value that depends on a glitch, or on which signal comes first")};
  if (const std::optional<PartId> part = findStartingLevel(design))
    return {warningAt(design.parts[*part], "power-up",
                      " starts at a level that a latch of gates or a capacitor gives it")};
  return {};
}

} // namespace gatec::verilog
