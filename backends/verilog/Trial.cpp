#include "backends/verilog/Trial.h"

#include "backends/sim/Simulator.h"
#include "backends/verilog/Editor.h"
#include "backends/verilog/InputWalk.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"

#include <set>

namespace gatec::verilog {
namespace {

Design withStateShown(Design flat) {
  Module &module = flat.top();
  for (Value value = 0; value < module.cells.size(); ++value)
    if (holdsValue(module[value].op))
      Builder(module).output({}, value);
  return flat;
}

/// A glitch on a clock or a clear comes far more often than the data that would let it show.
void showEdgeParities(Module &flat) {
  Editor edit(flat);
  const Value always = edit.ones(1);
  std::set<std::tuple<Value, Value, Trigger>> shown;
  auto show = [&](Value clock, Value enable, Trigger trigger) {
    if (flat.constant(clock) || !shown.emplace(clock, enable, trigger).second)
      return;
    const Value before = edit.wire(1);
    const Value parity = edit.flipFlop(
        {.clock = clock, .data = edit.bitNot(before), .enable = enable, .trigger = trigger});
    edit.connect(before, parity);
    edit.output({}, parity);
  };
  edit.forEachCell([&](Value, const Cell &cell) {
    if (cell.op != Op::Register)
      return;
    show(cell.operands[RegisterPin::Clock], cell.operands[RegisterPin::Enable], cell.trigger);
    for (unsigned pin : {RegisterPin::Clear, RegisterPin::Load})
      show(cell.operands[pin], always, Trigger::Rising);
  });
}

Design settledLogic(Design flat) {
  return resolveValues(std::move(flat),
                       {.showUndefined = false, .showFloating = false, .strictEdges = false});
}

struct BothWays {
  BothWays(const Design &shown, Design settled)
      : timed(shown, {Schedule::EventDriven}),
        instant(splitLoops(std::move(settled)), {Schedule::EventDriven}) {}

  bool differAt(unsigned port) const {
    const Word wanted = timed.get(port);
    return (wanted.value ^ instant.get(port).value) & ~wanted.undefined;
  }

  Simulator timed, instant;
};

/// A trial goes on for longer while it keeps reaching bits of state that had never been set.
class TrialLength {
public:
  TrialLength(const Module &shown, bool brief) : seenOnes(shown.ports.size()) {
    auto stepsFor = [&](size_t work, size_t most) {
      return std::clamp(brief ? 0 : work / shown.cells.size(), kLeastSteps, most);
    };
    end = stepsFor(kUsualWork, kUsualSteps);
    latestEnd = stepsFor(kMostWork, kMostSteps);
  }

  bool goesOn(const Simulator &run) {
    for (unsigned port = 0; port < seenOnes.size(); ++port)
      if (const uint64_t news = run.get(port).value & ~seenOnes[port]) {
        seenOnes[port] |= news;
        end = std::min(std::max(end, kPatience * step), latestEnd);
      }
    return step++ < end;
  }

private:
  /// Work is steps times cells.
  static constexpr size_t kLeastSteps = 48, kUsualSteps = 1000, kUsualWork = 500'000,
                          kMostSteps = 4000, kMostWork = 8'000'000, kPatience = 4;

  std::vector<uint64_t> seenOnes;
  size_t step = 0, end, latestEnd;
};

/// What one cell of state holds after power-up, over all copies of its module.
struct FirstValue {
  Cell *cell;
  std::optional<uint64_t> value;
  bool copiesAgree = true;
  bool needsDelays = false;
};

std::vector<FirstValue> findFirstValues(Design &design) {
  // Flattening keeps each cell's part, so in a copy that can say which cell it was.
  Design tagged = design;
  std::vector<FirstValue> firsts;
  for (auto [module, copy] : llvm::zip(design.modules, tagged.modules))
    for (Value value = 0; value < module.cells.size(); ++value)
      if (holdsValue(module[value].op)) {
        copy[value].part = firsts.size();
        firsts.push_back({&module[value]});
      }
  tagged.parts.resize(std::max(tagged.parts.size(), firsts.size()));

  const Design shown = withStateShown(flatten(std::move(tagged)));
  BothWays runs(shown, settledLogic(shown));
  if (!runs.timed.settle() || !runs.instant.settle())
    return {};
  const Module &flat = shown.top();
  for (size_t port = design.top().ports.size(); port < flat.ports.size(); ++port) {
    FirstValue &first = firsts[flat[flat.ports[port].value].part];
    const uint64_t value = runs.timed.get(port).value;
    first.copiesAgree &= std::exchange(first.value, value).value_or(value) == value;
    first.needsDelays |= runs.differAt(port);
  }
  llvm::erase_if(firsts, [](const FirstValue &first) { return !first.needsDelays; });
  return firsts;
}

} // namespace

Trial::Trial(Design flat) : shown(withStateShown(std::move(flat))) {
  firstParity = shown.top().ports.size();
  showEdgeParities(shown.top());
  instant = settledLogic(shown);
}

std::optional<PartId> Trial::findRace(bool brief) const {
  // The trial starts afresh when the drawing oscillates, which takes long to find out.
  constexpr unsigned kMostRestarts = 8;
  const Module &module = shown.top();
  BothWays runs(shown, instant);
  InputWalk walk(runs.timed.ports());
  // The edges of power-up count only through what they store.
  std::vector<bool> differedAtFirst;
  TrialLength length(module, brief);
  for (size_t restarts = 0; length.goesOn(runs.timed) && restarts <= kMostRestarts;
       walk.advance()) {
    if (!walk.applyTo(runs.timed)) {
      ++restarts;
      runs.timed.reset();
      runs.instant.reset();
      differedAtFirst.clear();
      continue;
    }
    if (!walk.applyTo(runs.instant))
      return 0;
    for (size_t port = differedAtFirst.size(); port < module.ports.size(); ++port)
      differedAtFirst.push_back(port >= firstParity && runs.differAt(port));
    for (unsigned port = module.ports.size(); port-- > 0;)
      if (runs.differAt(port) != differedAtFirst[port])
        return module[module.ports[port].value].part;
  }
  return std::nullopt;
}

void adoptPowerUpValues(Design &design) {
  std::vector<FirstValue> firsts = findFirstValues(design);
  // Copies of one module can start differently only once each has cells of its own.
  if (!llvm::all_of(firsts, std::mem_fn(&FirstValue::copiesAgree))) {
    design = flatten(std::move(design));
    firsts = findFirstValues(design);
  }
  for (const FirstValue &first : firsts)
    first.cell->parameter = *first.value;
}

} // namespace gatec::verilog
