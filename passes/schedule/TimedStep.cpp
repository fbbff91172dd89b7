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
constexpr Moment kEnd = ~Moment{0};

class TimedStep {
public:
  TimedStep(const SteadyCircuit &circuit, StepKind kind, const std::set<Firing> &seen,
            size_t mostCells)
      : circuit(circuit), module(circuit.module), kind(kind), seen(seen),
        logic(circuit, kind == StepKind::ChangeInputs
                           ? std::nullopt
                           : std::optional(kind == StepKind::ClockFalls)),
        readers(module), controls(findControlCone(module)), ranks(module.cells.size()),
        histories(module.cells.size()), used(module.cells.size()), memories(module.memories.size()),
        workLeft(4 * (mostCells + module.cells.size())) {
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
    advance(controlAgenda, kEnd);
    if (workLeft <= 0)
      return std::nullopt;
    for (Value value = 0; value < module.cells.size(); ++value)
      if (storesData(module[value].op) && !histories[value].empty())
        logic.store(circuit.slotOfPort(logic.homePort[value]), at(value, kEnd));
    checkLatchesEndOpen();
    logic.checkSeldomSet(module, used);
    return logic.finish();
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

  Value at(Value cell, Moment moment) {
    used[cell] = true;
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
      else if (reader.op == Op::Previous || reader.op == kOpenLatch)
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
      if (circuit.alarms[task.cell])
        checkAlarm(module[task.cell], task.moment);
      else if (op == Op::Register)
        sampleRegister(task.cell, task.moment);
      else if (op == Op::Latch)
        sampleLatch(task.cell, task.moment);
      else if (changesMemory(op))
        changeMemory(task.cell, task.moment);
      else
        change(task.cell, task.moment, evaluate(task.cell, task.moment));
    }
  }

  Value evaluate(Value value, Moment moment) {
    const Cell &cell = module[value];
    if (cell.op == Op::Delay)
      return at(cell.operands[0], moment - (cell.parameter - 1) * kRounds - 1);
    if (cell.op == Op::Previous)
      return at(cell.operands[0], moment - 1);
    if (cell.op == kOpenLatch)
      return ops.choose(at(cell.operands[0], moment - 1), at(cell.operands[1], moment - 1),
                        at(value, moment - 1));
    workLeft -= cell.operands.size() / 4;
    return compute(cell, moment, [&](Value operand) { return at(operand, moment); });
  }

  Value compute(const Cell &cell, Moment moment, function_ref<Value(Value)> valueOf) {
    SmallVector<Value, 8> operands;
    for (Value operand : cell.operands)
      operands.push_back(valueOf(operand));
    Value result = ops.remake(cell, operands);
    if (cell.op == Op::MemoryRead)
      for (const auto &[when, commit] : memories[cell.parameter].changes)
        if (when < moment)
          result = afterCommit(commit, operands[0], result);
    return result;
  }

  /// What a latch would hold if it ended closed depends on timing that was not followed.
  void checkLatchesEndOpen() {
    if (llvm::none_of(module.cells, [](const Cell &cell) { return cell.op == kOpenLatch; }))
      return;
    std::vector<Value> last(module.cells.size());
    std::vector<bool> moved(module.cells.size());
    for (Value value : logic.order) {
      const Cell &cell = module[value];
      const bool isSource = cell.op == Op::Input || storesData(cell.op);
      moved[value] =
          isSource ? !histories[value].empty()
                   : llvm::any_of(cell.operands, [&](Value operand) { return moved[operand]; }) ||
                         (cell.op == Op::MemoryRead && !memories[cell.parameter].changes.empty());
      if (isSource || !moved[value] || changesMemory(cell.op))
        last[value] = isSource ? at(value, kEnd) : logic.values[value];
      else if (followsLastOperand(cell.op))
        last[value] = last[cell.operands.back()];
      else
        last[value] = compute(cell, kEnd, [&](Value operand) { return last[operand]; });
      if (cell.op == kOpenLatch && moved[value]) {
        used[cell.operands[0]] = true;
        logic.giveUpIf(ops.bitNot(last[cell.operands[0]]));
      }
    }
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

  bool hasChanged(Value cell, Moment moment) { return at(cell, moment) != at(cell, moment - 1); }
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
    // A run on the clock shows which resets it sets off; what inputs will do is anyone's guess.
    const SmallVector<Value, 4> pins = controlOperands(cell);
    const bool onlyClock = kind != StepKind::ChangeInputs && cell.op == Op::Register;
    bool isFirst = false;
    for (Value control : ArrayRef<Value>(pins).take_front(onlyClock ? 1 : pins.size()))
      if (hasChanged(control, moment))
        isFirst |= followedControls.insert({value, control}).second;
    const bool isMemory = changesMemory(cell.op);
    const uint32_t index =
        isMemory ? cell.parameter : circuit.indexOfPort(logic.homePort[value]) - circuit.portCount;
    const uint32_t time = moment / kRounds - 1;
    return isFirst || seen.contains({kind, isMemory, index, time});
  }

  Value anyDiffers(ArrayRef<Value> cells, Moment moment) {
    SmallVector<Value, 6> news;
    for (Value cell : cells)
      news.push_back(differs(at(cell, moment - 1), at(cell, moment)));
    return ops.bitOr(news);
  }

  void checkAlarm(const Cell &cell, Moment moment) {
    if (const Value load = cell.operands[RegisterPin::Load]; hasChanged(load, moment))
      logic.giveUpIf(at(load, moment));
    if (const Value edge = isTriggered(cell, moment); !ops.isZero(edge))
      logic.giveUpIf(ops.bitAnd({edge, pin(cell, RegisterPin::Enable, moment)}));
  }

  void sampleLatch(Value value, Moment moment) {
    const Cell &cell = module[value];
    const Value held = at(value, moment);
    const Value next = ops.choose(at(cell.operands[0], moment), at(cell.operands[1], moment), held);
    if (next == held)
      return;
    if (isFollowed(value, moment))
      change(value, nextRound(moment), next);
    else
      logic.giveUpIf(differs(next, held));
  }

  void sampleRegister(Value value, Moment moment) {
    const Cell &cell = module[value];
    auto now = [&](unsigned position) { return pin(cell, position, moment); };
    const Value clear = now(RegisterPin::Clear);
    const Value load = ops.bitAnd({now(RegisterPin::Load), ops.bitNot(clear)});
    const Value edge = ops.bitAnd({isTriggered(cell, moment), ops.bitNot(clear), ops.bitNot(load)});
    // Controls that have not changed have already had their effect.
    const Value clears = ops.bitAnd({clear, ops.bitNot(pin(cell, RegisterPin::Clear, moment - 1))});
    const Value loads = ops.bitAnd(
        {load, anyDiffers(ArrayRef<Value>(cell.operands).drop_front(RegisterPin::Clear), moment)});
    const Value fires = ops.bitOr({edge, clears, loads});
    if (ops.isZero(fires))
      return;
    if (!isFollowed(value, moment))
      return logic.giveUpIf(fires);
    Value next = at(value, moment);
    if (!ops.isZero(edge))
      next = ops.choose(ops.bitAnd({edge, now(RegisterPin::Enable)}), now(RegisterPin::Data), next);
    next = ops.choose(loads, now(RegisterPin::LoadData), next);
    change(value, nextRound(moment), ops.choose(clears, ops.zeros(cell.width), next));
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
    const Value isNew =
        ops.bitOr({isCleared(memory, moment - 1), anyDiffers(cell.operands, moment)});
    return ops.bitAnd({at(cell.operands[WritePin::Enable], moment), open, isNew});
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
      return logic.giveUpIf(commit.condition);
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
  /// The cells whose values the step has looked at.
  std::vector<bool> used;
  std::vector<MemoryHistory> memories;
  Agenda controlAgenda, dataAgenda;
  std::set<std::pair<Value, Value>> followedControls;
  int64_t workLeft;
};

} // namespace

std::optional<StepFunction> compileStep(const SteadyCircuit &circuit, StepKind kind,
                                        const std::set<Firing> &seen, size_t mostCells) {
  return TimedStep(circuit, kind, seen, mostCells).run();
}

} // namespace gatec
