#include "passes/lint/BitSources.h"
#include "passes/lint/Lint.h"

#include <set>

namespace gatec {
namespace {

class ClockTracer {
public:
  explicit ClockTracer(const Module &module) : module(module) {}

  /// The nearest cell behind a clock whose part combines several signals, or kNoValue.
  Value logicBehind(CellBit clock) {
    SmallVector<CellBit> path;
    Value logic = kNoValue;
    while (true) {
      clock = makerOfBit(module, clock);
      const auto [entry, isNew] = known.try_emplace(clock, kNoValue);
      if (!isNew) {
        logic = entry->second;
        break;
      }
      path.push_back(clock);
      const std::set<CellBit> inputs = inputsOfPart(clock);
      if (inputs.size() != 1) {
        logic = inputs.empty() ? kNoValue : clock.cell;
        break;
      }
      clock = *inputs.begin();
    }
    for (const CellBit passed : path)
      known[passed] = logic;
    return logic;
  }

  /// The changing signals that enter a part and reach `output` without being stored.
  std::set<CellBit> inputsOfPart(CellBit output) const {
    const Cell &owner = module[output.cell];
    std::set<CellBit> inputs, visited;
    SmallVector<CellBit> pending{output};
    while (!pending.empty()) {
      const CellBit at = makerOfBit(module, pending.pop_back_val());
      const Cell &cell = module[at.cell];
      if (!visited.insert(at).second || isFixed(at))
        continue;
      if (cell.part != owner.part || cell.scope != owner.scope)
        inputs.insert(at);
      else if (!holdsValue(cell.op))
        llvm::append_range(pending, sourcesOfBit(module, at));
    }
    return inputs;
  }

  /// Whether a Clock part or a stored value reaches the logic. Where only input pins do, their
  /// timing is up to whoever uses the circuit, as with a write strobe.
  bool followsClockOrState(Value logic) {
    if (isTimed.empty())
      findTimedCells();
    return isTimed[logic];
  }

private:
  void findTimedCells() {
    isTimed.resize(module.cells.size());
    std::vector<SmallVector<Value, 2>> readers(module.cells.size());
    SmallVector<Value> pending;
    for (Value value = 0; value < module.cells.size(); ++value) {
      const Cell &cell = module[value];
      for (const Value operand : cell.operands)
        readers[operand].push_back(value);
      if (holdsValue(cell.op) || (cell.op == Op::Input && module.ports[cell.parameter].isClock()))
        pending.push_back(value);
    }
    while (!pending.empty())
      if (const Value value = pending.pop_back_val(); !isTimed[value]) {
        isTimed[value] = true;
        llvm::append_range(pending, readers[value]);
      }
  }

  bool isFixed(CellBit at) const {
    // Each step leaves a part or a circuit, so a loop of nothing else is cut short.
    for (unsigned step = 0; step < 64 && module[at.cell].op == Op::Delay; ++step)
      at = makerOfBit(module, {module[at.cell].operands[0], at.bit});
    return module[at.cell].op != Op::Input && module[at.cell].operands.empty();
  }

  const Module &module;
  std::map<CellBit, Value> known;
  std::vector<bool> isTimed;
};

} // namespace

std::vector<Diagnostic> findGatedClocks(const Design &flat) {
  const Module &module = flat.top();
  ClockTracer tracer(module);
  std::map<PartId, PartId> clockedBy;
  for (const Cell &cell : module.cells) {
    if ((cell.op != Op::Register && cell.op != Op::MemoryWrite) || cell.trigger == Trigger::Level)
      continue;
    // What a chip does with its own clock pins is no choice of the person who drew it.
    const CellBit clock = makerOfBit(module, {cell.operands[0]});
    const bool isInside = module[clock.cell].part == cell.part;
    for (const CellBit pin : isInside ? tracer.inputsOfPart(clock) : std::set{clock}) {
      const Value logic = tracer.logicBehind(pin);
      if (logic != kNoValue && module[logic].part != 0 && tracer.followsClockOrState(logic))
        clockedBy.try_emplace(module[logic].part, cell.part);
    }
  }
  std::vector<Diagnostic> findings;
  findings.reserve(clockedBy.size());
  for (const auto &[logic, state] : clockedBy)
    findings.push_back(
        {"gated-clock",
         flat.parts[logic].place,
         flat.parts[logic].describe() + " makes a clock, so a glitch in it counts as an edge",
         {{"it clocks " + flat.parts[state].describe(), flat.parts[state].place},
          {"wire the clock straight, and use an enable input"}},
         Severity::Warning});
  return findings;
}

} // namespace gatec
