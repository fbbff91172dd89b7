#include "backends/verilog/Settling.h"

#include "backends/verilog/Editor.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Races.h"

#include <set>

namespace gatec::verilog {
namespace {

/// A set of moments at which nets change. The low half stands for inputs, which change one at a
/// time, and the high half for the edges that change state.
using Moments = uint64_t;
constexpr unsigned kMomentsInHalf = 32;
constexpr Moments kAnyEdge = ~Moments{0} << kMomentsInHalf;

/// How changes reach a cell.
struct Reach {
  /// A small expression is written inside the always block that reads it, so it is never stale.
  static constexpr unsigned kMostFreshLevels = 3;

  Moments changes = 0;
  /// When a change comes by two ways.
  Moments flickers = 0;
  unsigned levels = 0;
  bool throughNet = false;

  bool mayBeStale() const { return throughNet || levels > kMostFreshLevels; }
};

/// Flattening renumbers cells, so an operand is known by its part, its operation and its position.
using StatePin = std::tuple<PartId, Op, unsigned>;

class EarlyPinFinder {
public:
  explicit EarlyPinFinder(const Module &flat)
      : flat(flat), readers(flat), reaches(flat.cells.size()), isRam(flat.memories.size()) {
    for (const Cell &cell : flat.cells)
      if (changesMemory(cell.op))
        isRam[cell.parameter] = true;
  }

  std::set<StatePin> run() {
    const CellOrder order =
        orderCells(flat, [](Op op) { return holdsValue(op) || op == Op::Delay; });
    // A change may go round a loop of gates, and then round another.
    for (unsigned pass = order.loopHeads.empty() ? 1 : 3; pass > 0; --pass)
      for (Value value : order.cells)
        reaches[value] = reachOf(value);
    for (const Cell &cell : flat.cells) {
      if (cell.op == Op::Register || (cell.op == Op::MemoryWrite && cell.trigger != Trigger::Level))
        checkClocked(cell);
      else if (cell.op == Op::Latch || changesMemory(cell.op))
        checkLevelSensitive(cell);
    }
    return std::move(early);
  }

private:
  Moments momentOf(const ClockSource &edge) {
    if (flat.constant(edge.source))
      return 0;
    const size_t number =
        edges.try_emplace({edge.source, edge.falling}, edges.size()).first->second;
    return Moments{1} << (kMomentsInHalf + number % kMomentsInHalf);
  }

  /// A clock that passes through gates may tick together with any other.
  Moments clockedMoments(const Cell &cell) {
    const ClockSource clock = clockSourceOf(flat, cell.operands[0], cell.trigger);
    const Cell &source = flat[clock.source];
    const Op op = source.op == Op::Slice ? flat[source.operands[0]].op : source.op;
    const bool isDirect = op == Op::Input || op == Op::Constant || op == Op::Register;
    return isDirect && clock.lag == 0 ? momentOf(clock) : kAnyEdge;
  }

  Moments forcedMoments(const Cell &cell) {
    if (cell.op != Op::Register)
      return 0;
    return momentOf(clockSourceOf(flat, cell.operands[RegisterPin::Clear])) |
           momentOf(clockSourceOf(flat, cell.operands[RegisterPin::Load]));
  }

  Reach reachOf(Value value) {
    const Cell &cell = flat[value];
    switch (cell.op) {
    case Op::Input: return {Moments{1} << cell.parameter % kMomentsInHalf};
    case Op::Register: return {clockedMoments(cell) | forcedMoments(cell)};
    case Op::Latch: return {kAnyEdge, kAnyEdge};
    case Op::Previous:
    case Op::Delay: return {kAnyEdge};
    default: return logicReach(value);
    }
  }

  Reach logicReach(Value value) const {
    const Cell &cell = flat[value];
    auto isTiedLow = [&](Value operand) {
      const ClockSource tie = clockSourceOf(flat, operand);
      return !tie.falling && flat.constant(tie.source) == 0U;
    };
    if (cell.op == Op::And && llvm::any_of(cell.operands, isTiedLow))
      return {};
    Reach reach{cell.op == Op::MemoryRead && isRam[cell.parameter] ? kAnyEdge : 0};
    for (Value operand : cell.operands) {
      const Reach &from = reaches[operand];
      reach.flickers |= from.flickers | (readsBothAtOnce(cell) ? 0 : reach.changes & from.changes);
      reach.changes |= from.changes;
      reach.levels = std::max(reach.levels, from.levels);
      reach.throughNet |= from.throughNet;
    }
    reach.levels += cell.op != Op::Wire && reach.changes;
    const bool isShared =
        readers.of(value).size() > 1 && cell.op != Op::Not && cell.op != Op::Slice;
    reach.throughNet |= reach.levels > 0 && (cell.op == Op::Wire || !cell.name.empty() || isShared);
    return reach;
  }

  /// As in `count[1] & count[3]`, whose operands both change before the gate looks at either.
  bool readsBothAtOnce(const Cell &cell) const {
    if (!isGate(cell.op) || cell.operands.size() != 2)
      return false;
    const unsigned levels = reaches[cell.operands[0]].levels;
    return levels <= 1 && levels == reaches[cell.operands[1]].levels;
  }

  void mark(const Cell &cell, unsigned pin) { early.emplace(cell.part, cell.op, pin); }

  /// A filter makes a clock wait until the data has settled too.
  void checkClocked(const Cell &cell) {
    // While a register is being cleared, its clock does not matter.
    const Moments forced = forcedMoments(cell);
    const Moments matters = forced & (forced - 1) ? ~Moments{0} : ~forced;
    const Reach &clock = reaches[cell.operands[0]];
    bool clockIsEarly = clock.flickers & matters;
    for (unsigned pin = 1; pin < cell.operands.size(); ++pin) {
      const Reach &other = reaches[cell.operands[pin]];
      const bool forces =
          cell.op == Op::Register && (pin == RegisterPin::Clear || pin == RegisterPin::Load);
      if (forces && other.flickers)
        mark(cell, pin);
      const bool mayLag = other.mayBeStale() || (forces && other.levels > 1);
      clockIsEarly |= mayLag && (other.changes & clock.changes & (forces ? ~Moments{0} : matters));
    }
    if (clockIsEarly)
      mark(cell, 0);
  }

  /// Such a block wakes on every net that it reads, so all of them must come together.
  void checkLevelSensitive(const Cell &cell) {
    Moments seen = 0, clashes = 0;
    bool mayBeStale = cell.op == Op::MemoryClear;
    for (unsigned pin = 0; pin < cell.operands.size(); ++pin) {
      const Reach &reach = reaches[cell.operands[pin]];
      const bool isData = pin == (cell.op == Op::Latch ? 1 : unsigned{WritePin::Data});
      clashes |= (isData ? 0 : reach.flickers) | (seen & reach.changes);
      seen |= reach.changes;
      mayBeStale |= reach.mayBeStale();
    }
    if (clashes && mayBeStale)
      for (unsigned pin = 0; pin < cell.operands.size(); ++pin)
        mark(cell, pin);
  }

  const Module &flat;
  const Readers readers;
  std::vector<Reach> reaches;
  std::vector<bool> isRam;
  std::map<std::pair<Value, bool>, size_t> edges;
  std::set<StatePin> early;
};

} // namespace

void settleControls(Design &design, const Module &flat) {
  const std::set<StatePin> early = EarlyPinFinder(flat).run();
  if (early.empty())
    return;
  for (Module &module : design.modules) {
    Editor edit(module);
    std::map<Value, Value> filters;
    edit.forEachCell([&](Value value, const Cell &cell) {
      if (cell.op == Op::Latch && early.count({cell.part, cell.op, 0}))
        module[value].trigger = Trigger::Level;
      for (unsigned pin = 0; pin < cell.operands.size() && cell.op != Op::Latch; ++pin) {
        const Value operand = cell.operands[pin];
        if (module.constant(operand) || !early.count({cell.part, cell.op, pin}))
          continue;
        const auto [filter, isNew] = filters.try_emplace(operand);
        if (isNew)
          filter->second = edit.delay(operand, 0);
        module[value].operands[pin] = filter->second;
      }
    });
  }
}

} // namespace gatec::verilog
