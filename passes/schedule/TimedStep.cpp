// Runs the event-driven schedule once, at compile time, on formulas in place of values.
//
// Only the logic that leads to a clock, a reset or a latch has to be followed through time. Data
// is brought up to date just far enough for each register to sample it, which in a synchronous
// circuit is before any of it has changed. So the usual result is plain next-state logic, and a
// race costs only the cells that take part in it.

#include "passes/schedule/TimedStep.h"

#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ControlCone.h"
#include "passes/schedule/SettledLogic.h"

#include <queue>

namespace gatec {
namespace {

/// Counts rounds, of which each instant has room for this many.
using Moment = uint64_t;
constexpr Moment kRounds = 64;

class TimedStep {
public:
  TimedStep(const SteadyCircuit &circuit, StepKind kind, const std::set<Firing> &seen)
      : circuit(circuit), module(circuit.module), kind(kind), seen(seen),
        logic(circuit, kind == StepKind::ChangeInputs
                           ? std::nullopt
                           : std::optional(kind == StepKind::ClockFalls)),
        readers(module), controls(findControlCone(module)), ranks(module.cells.size()),
        histories(module.cells.size()), memories(module.memories.size()),
        workLeft(64 * module.cells.size() + 200'000) {
    for (uint32_t rank = 0; rank < logic.order.size(); ++rank)
      ranks[logic.order[rank]] = rank;
    for (Value value = 0; value < module.cells.size(); ++value)
      if (usesMemory(module[value].op))
        memories[module[value].parameter].users.push_back(value);
  }

  std::optional<StepFunction> run() {
    for (unsigned number = 0; number < circuit.portCount; ++number)
      if (const ModulePort &port = module.ports[number];
          port.isInput() && port.isClock() == (kind != StepKind::ChangeInputs))
        drive(number, port);
    advance(controlAgenda, ~Moment{0});
    if (workLeft <= 0)
      return std::nullopt;
    for (Value value = 0; value < module.cells.size(); ++value)
      if (storesData(module[value].op))
        logic.store(circuit.slotOfPort(logic.homePort[value]), at(value, ~Moment{0}));
    return logic.finish(unfollowed.empty() ? ops.zeros(1) : ops.bitOr(unfollowed));
  }

private:
  struct Task {
    Moment moment;
    /// Logic in its order, then memory clears, then other state.
    uint64_t rank;
    Value cell;
    auto operator<=>(const Task &) const = default;
  };
  using Agenda = std::priority_queue<Task, std::vector<Task>, std::greater<>>;

  struct MemoryHistory {
    std::vector<Value> users;
    std::vector<std::pair<Moment, Commit>> changes;
  };

  void drive(unsigned number, const ModulePort &port) {
    const Value next = port.isClock() ? ops.constant(kind == StepKind::ClockRises, 1)
                                      : logic.readSlot(circuit.nextInputSlot(number), port.width);
    logic.store(number, next);
    change(port.value, kRounds, next);
  }

  Value at(Value cell, Moment moment) const {
    const auto &history = histories[cell];
    const auto later =
        llvm::partition_point(history, [&](auto step) { return step.first <= moment; });
    return later == history.begin() ? logic.values[cell] : std::prev(later)->second;
  }

  void enqueue(Value cell, Moment moment) {
    const Op op = module[cell].op;
    const bool isState = storesData(op) || changesMemory(op);
    const uint64_t phase = !isState ? 0 : op == Op::MemoryClear ? 1 : 2;
    (isState || controls[cell] ? controlAgenda : dataAgenda)
        .push({moment, phase << 32 | (isState ? cell : ranks[cell]), cell});
  }

  Moment nextRound(Moment moment) {
    if ((moment + 1) % kRounds == 0)
      workLeft = 0;
    return moment + 1;
  }

  void change(Value cell, Moment moment, Value value) {
    if (value == at(cell, moment))
      return;
    histories[cell].emplace_back(moment, value);
    for (Value index : readers.of(cell)) {
      const Cell &reader = module[index];
      if (reader.op == Op::Delay)
        enqueue(index, (moment / kRounds + reader.parameter) * kRounds);
      else if (reader.op == Op::Previous)
        enqueue(index, nextRound(moment));
      else if ((!storesData(reader.op) && !changesMemory(reader.op)) ||
               llvm::is_contained(controlOperands(reader), cell))
        enqueue(index, moment);
    }
  }

  void advance(Agenda &agenda, Moment until) {
    while (!agenda.empty() && agenda.top().moment <= until && --workLeft > 0) {
      const Task task = agenda.top();
      while (!agenda.empty() && agenda.top() == task)
        agenda.pop();
      const Op op = module[task.cell].op;
      if (storesData(op))
        sample(task.cell, task.moment);
      else if (changesMemory(op))
        changeMemory(task.cell, task.moment);
      else
        change(task.cell, task.moment, evaluate(module[task.cell], task.moment));
    }
  }

  Value evaluate(const Cell &cell, Moment moment) {
    if (cell.op == Op::Delay)
      return at(cell.operands[0], moment - (cell.parameter - 1) * kRounds - 1);
    if (cell.op == Op::Previous)
      return at(cell.operands[0], moment - 1);
    SmallVector<Value, 8> operands;
    for (Value operand : cell.operands)
      operands.push_back(at(operand, moment));
    workLeft -= operands.size() / 4;
    Value result = ops.remake(cell, operands);
    if (cell.op == Op::MemoryRead)
      for (const auto &[when, commit] : memories[cell.parameter].changes)
        if (when < moment)
          result = afterCommit(commit, operands[0], result);
    return result;
  }

  Value afterCommit(const Commit &commit, Value address, Value word) {
    if (commit.kind == Commit::Kind::Clear)
      return ops.choose(commit.condition, ops.zeros(ops.width(word)), word);
    const Value hit =
        ops.bitAnd({commit.condition, ops.binary(Op::Equal, address, commit.address)});
    const Value kept = ops.bitAnd({word, ops.bitNot(commit.mask)});
    return ops.choose(hit, ops.bitOr({kept, ops.bitAnd({commit.data, commit.mask})}), word);
  }

  /// Any operand of a state cell, as it is at a moment.
  Value pin(const Cell &cell, unsigned position, Moment moment) {
    if (!controls[cell.operands[position]])
      advance(dataAgenda, moment);
    return at(cell.operands[position], moment);
  }

  bool hasChanged(Value cell, Moment moment) const {
    return at(cell, moment) != at(cell, moment - 1);
  }
  Value differs(Value a, Value b) { return ops.bitNot(ops.binary(Op::Equal, a, b)); }

  Value isTriggered(const Cell &cell, Moment moment) {
    Value before = at(cell.operands[0], moment - 1);
    Value after = at(cell.operands[0], moment);
    if (cell.trigger == Trigger::Falling)
      std::swap(before, after);
    return ops.bitAnd({ops.bitNot(before), after});
  }

  bool isFollowed(Value value, Moment moment) {
    const Cell &cell = module[value];
    bool isFirst = false;
    for (Value control : controlOperands(cell))
      if (hasChanged(control, moment))
        isFirst |= followedControls.insert({value, control}).second;
    const bool isMemory = changesMemory(cell.op);
    const uint32_t index =
        isMemory ? cell.parameter : circuit.indexOfPort(logic.homePort[value]) - circuit.portCount;
    return isFirst ||
           seen.contains({kind, isMemory, index, static_cast<uint32_t>(moment / kRounds - 1)});
  }

  void sample(Value value, Moment moment) {
    const Cell &cell = module[value];
    const Value held = at(value, moment);
    auto now = [&](unsigned position) { return pin(cell, position, moment); };
    Value edge = ops.zeros(1);
    Value next = held;
    if (cell.op == Op::Latch) {
      next = ops.choose(now(0), now(1), held);
    } else {
      const Value clear = now(RegisterPin::Clear);
      const Value load = now(RegisterPin::Load);
      edge = ops.bitAnd({isTriggered(cell, moment), ops.bitNot(clear), ops.bitNot(load)});
      // Controls that have not changed have already had their effect.
      if (llvm::any_of(ArrayRef<Value>(cell.operands).drop_front(RegisterPin::Clear),
                       [&](Value control) { return hasChanged(control, moment); }))
        next = ops.choose(clear, ops.zeros(cell.width),
                          ops.choose(load, now(RegisterPin::LoadData), held));
    }
    if (ops.isZero(edge) && next == held)
      return;
    if (!isFollowed(value, moment))
      return unfollowed.append({edge, differs(next, held)});
    if (!ops.isZero(edge))
      next = ops.make(Op::Mux, cell.width,
                      {ops.bitAnd({edge, now(RegisterPin::Enable)}), next, now(RegisterPin::Data)});
    change(value, nextRound(moment), next);
  }

  Value isCleared(const MemoryHistory &memory, Moment moment) {
    Value cleared = ops.zeros(1);
    for (Value user : memory.users)
      if (module[user].op == Op::MemoryClear)
        cleared = ops.bitOr({cleared, at(module[user].operands[0], moment)});
    return cleared;
  }

  /// Whether a write or a clear is set off at this moment, before an edge's enable is heeded.
  Value isSetOff(const Cell &cell, const MemoryHistory &memory, Moment moment) {
    if (cell.op == Op::MemoryClear)
      return isTriggered(cell, moment);
    const Value open = ops.bitNot(isCleared(memory, moment));
    if (cell.trigger != Trigger::Level)
      return ops.bitAnd({isTriggered(cell, moment), open});
    SmallVector<Value, 6> news{isCleared(memory, moment - 1)};
    for (Value control : controlOperands(cell))
      news.push_back(differs(at(control, moment - 1), at(control, moment)));
    return ops.bitAnd({at(cell.operands[WritePin::Enable], moment), open, ops.bitOr(news)});
  }

  void changeMemory(Value value, Moment moment) {
    const Cell &cell = module[value];
    MemoryHistory &memory = memories[cell.parameter];
    for (Value user : memory.users)
      if (cell.op == Op::MemoryClear && module[user].trigger == Trigger::Level)
        enqueue(user, moment);
    Commit commit{Commit::Kind::Clear, static_cast<unsigned>(cell.parameter),
                  isSetOff(cell, memory, moment)};
    if (ops.isZero(commit.condition))
      return;
    if (!isFollowed(value, moment))
      return unfollowed.push_back(commit.condition);
    if (cell.op == Op::MemoryWrite) {
      auto now = [&](unsigned position) { return pin(cell, position, moment); };
      commit = {Commit::Kind::Write,
                commit.target,
                ops.bitAnd({commit.condition, now(WritePin::Enable)}),
                now(WritePin::Data),
                now(WritePin::Address),
                now(WritePin::Mask)};
    }
    logic.function.commits.push_back(commit);
    memory.changes.emplace_back(moment, commit);
    for (Value user : memory.users)
      if (module[user].op == Op::MemoryRead)
        enqueue(user, nextRound(moment));
  }

  const SteadyCircuit &circuit;
  const Module &module;
  StepKind kind;
  const std::set<Firing> &seen;
  SettledLogic logic;
  Folder &ops = logic.ops;
  Readers readers;
  std::vector<bool> controls;
  std::vector<uint32_t> ranks;
  /// For each cell, the formulas that it takes on, and when.
  std::vector<std::vector<std::pair<Moment, Value>>> histories;
  std::vector<MemoryHistory> memories;
  Agenda controlAgenda, dataAgenda;
  std::set<std::pair<Value, Value>> followedControls;
  /// Each is 1 if state fires at a moment at which it is not followed.
  SmallVector<Value> unfollowed;
  int64_t workLeft;
};

} // namespace

std::optional<StepFunction> compileStep(const SteadyCircuit &circuit, StepKind kind,
                                        const std::set<Firing> &seen) {
  return TimedStep(circuit, kind, seen).run();
}

} // namespace gatec
