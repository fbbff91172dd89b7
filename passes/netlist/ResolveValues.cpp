// Real files rely on x and E, yet almost no net ever shows one. So this pass starts from the guess
// that no stored value, loop or port is ever undefined, builds each module's rails under that
// guess, widens the guess wherever the result contradicts it, and repeats until it holds.

#include "passes/netlist/ResolveValues.h"

#include "passes/netlist/CellOrder.h"
#include "passes/netlist/RailLogic.h"
#include "passes/netlist/RemoveDead.h"

#include <llvm/ADT/StringSet.h>

namespace gatec {
namespace {

/// The bits that may be 1, on each rail.
using RailMasks = std::array<uint64_t, 3>;
constexpr RailMasks kAlwaysDefined{~uint64_t{0}, 0, 0};
constexpr RailMasks kAnyValue{~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}};

/// What one round of resolving shares between modules, and hands to the next.
struct ResolveRound {
  const Design &design;
  const ResolveOptions &options;
  std::vector<Module> resolved{design.modules.size()};
  /// For each module, the guesses that are wider than kAlwaysDefined, by cell.
  std::vector<llvm::DenseMap<Value, RailMasks>> guesses{design.modules.size()};
  /// For each resolved module, the bits that each port may set.
  std::vector<std::vector<uint64_t>> portMasks{design.modules.size()};
  /// The modules whose guesses have widened since they were last resolved.
  std::vector<bool> stale = std::vector<bool>(design.modules.size(), true);
  std::vector<bool> foldedState = std::vector<bool>(design.modules.size());
  unsigned number = 0;
};

class ModuleResolver {
public:
  ModuleResolver(ResolveRound &round, unsigned index)
      : round(round), options(round.options), index(index),
        source(round.design.modules[index]), target{source.name,     source.ports, {},
                                                    source.memories, source.parts, source.scopes},
        rails(source.cells.size()) {}

  Module run() {
    const CellOrder order = orderCells(source);
    target.cells.reserve(source.cells.size() / 2);
    addInputs();
    for (Value head : order.loopHeads)
      rails[head] = reserveRails(head, Op::Wire, options.undefinedLoops);
    for (Value value : order.cells)
      lower(value);
    for (Value value = 0; value < source.cells.size(); ++value)
      finish(value);
    addOutputs();
    return std::move(target);
  }

private:
  void credit(Value value) {
    ops.part = source[value].part;
    ops.scope = source[value].scope;
  }

  RailMasks guess(unsigned module, Value value) const {
    const auto found = round.guesses[module].find(value);
    return found == round.guesses[module].end() ? kAlwaysDefined : found->second;
  }

  uint64_t possibleOnes(Value value) const {
    return lowMask(ops.width(value)) & ~ops.known(value).zeros;
  }

  void checkGuess(unsigned module, Value value, Rail rail, Value actual) {
    RailMasks masks = guess(module, value);
    uint64_t &mask = masks[static_cast<unsigned>(rail)];
    if (!(possibleOnes(actual) & ~mask))
      return;
    // Widening bit by bit could take a round for each bit.
    mask |= round.number < 2 && !options.wholeRails ? possibleOnes(actual) : ~uint64_t{0};
    masks[1] |= masks[2];
    round.guesses[module][value] = masks;
    round.stale[module] = true;
  }

  /// Cells to stand for `value` until its operands are ready.
  Rails reserveRails(Value value, Op op, bool anyValue = false) {
    // A long chain of state or loops would take a round for each link.
    constexpr unsigned kMostRoundsOfGuessing = 12;
    if (anyValue || (round.number >= kMostRoundsOfGuessing && op != Op::Input))
      round.guesses[index][value] = kAnyValue;
    const RailMasks masks = guess(index, value);
    const Cell &cell = source[value];
    credit(value);
    Rails result;
    for (Rail rail : kRails) {
      const uint64_t mask = masks[static_cast<unsigned>(rail)];
      if (!mask) {
        result[rail] = ops.zeros(cell.width);
        continue;
      }
      const bool keepsParameter = rail == Rail::Data && op != Op::Wire;
      result[rail] = ops.reserve({op, cell.width, cell.trigger, cell.part, cell.scope,
                                  keepsParameter ? cell.parameter : 0});
      ops.limitTo(result[rail], mask);
    }
    return result;
  }

  void addRailPort(unsigned owner, Rail rail, Value value) {
    ModulePort port{source.ports[owner], value, rail, owner};
    port.rest = {};
    port.name += rail == Rail::Undefined ? " undefined" : " floating";
    if (portNames.empty())
      for (const Port &other : source.ports)
        portNames.insert(other.name);
    while (portNames.contains(port.name))
      port.name += '_';
    if (port.isInput())
      target[value].parameter = target.ports.size();
    target.ports.push_back(std::move(port));
  }

  void addInputs() {
    for (unsigned number = 0; number < source.ports.size(); ++number) {
      if (!source.ports[number].isInput())
        continue;
      const Value value = source.ports[number].value;
      rails[value] = reserveRails(value, Op::Input);
      target.ports[number].value = rails[value].data;
      for (Rail rail : {Rail::Undefined, Rail::Floating})
        if (!ops.isZero(rails[value][rail]))
          addRailPort(number, rail, rails[value][rail]);
    }
  }

  void addOutputs() {
    const bool isTop = index + 1 == round.design.modules.size();
    for (unsigned number = 0; number < source.ports.size(); ++number) {
      if (!source.ports[number].isOutput())
        continue;
      const Rails shown = rails[source.ports[number].value];
      target.ports[number].value = shown.data;
      if ((!isTop || options.showUndefined) && !ops.isZero(shown.undefined))
        addRailPort(number, Rail::Undefined, shown.undefined);
      if ((!isTop || options.showFloating) && !ops.isZero(shown.floating))
        addRailPort(number, Rail::Floating, shown.floating);
    }
    round.portMasks[index].clear();
    for (const ModulePort &port : target.ports)
      round.portMasks[index].push_back(possibleOnes(port.value));
  }

  void lower(Value value) {
    const Cell &cell = source[value];
    if (cell.op == Op::Input || changesMemory(cell.op))
      return;
    credit(value);
    const Rails result = railsOf(value);
    if (rails[value].data != kNoValue)
      closeLoop(value, result);
    rails[value] = result;
    if (Cell &named = target[result.data];
        named.name.empty() && named.op != Op::Constant && named.op != Op::Input)
      named.name = cell.name;
  }

  Rails railsOf(Value value) {
    const Cell &cell = source[value];
    if (holdsValue(cell.op))
      return reserveRails(value, cell.op);
    if (cell.op == Op::Instance)
      return {ops.make(Op::Instance, 0, {}, cell.parameter)};
    if (cell.op == Op::InstanceOutput)
      return instanceOutput(cell);
    if (cell.op == Op::Wire || (cell.op == Op::Delay && !options.keepDelays))
      return rails[cell.operands[0]];
    return logic.lower(cell, operandRails(cell));
  }

  SmallVector<Rails, 6> operandRails(const Cell &cell) const {
    SmallVector<Rails, 6> operands;
    for (Value operand : cell.operands)
      operands.push_back(rails[operand]);
    return operands;
  }

  void closeLoop(Value head, Rails result) {
    for (Rail rail : kRails) {
      checkGuess(index, head, rail, result[rail]);
      if (const Value wire = rails[head][rail]; target[wire].op == Op::Wire) {
        ops.connect(wire, result[rail]);
        if (target[result[rail]].op == Op::Constant)
          round.foldedState[index] = true;
      }
    }
  }

  Rails instanceOutput(const Cell &cell) {
    const Value instance = rails[cell.operands[0]].data;
    const unsigned child = target[instance].parameter;
    Rails result = logic.defined(ops.instanceOutput(instance, cell.parameter, cell.width));
    const std::vector<ModulePort> &ports = round.resolved[child].ports;
    for (size_t port = round.design.modules[child].ports.size(); port < ports.size(); ++port)
      if (ports[port].owner == cell.parameter) {
        result[ports[port].rail] = ops.instanceOutput(instance, port, cell.width);
        ops.limitTo(result[ports[port].rail], round.portMasks[child][port]);
      }
    return result;
  }

  /// Gives state, instances and memory writes their operands, now that all logic is made.
  void finish(Value value) {
    const Cell &cell = source[value];
    if (!startsSettledLogic(cell.op) && !changesMemory(cell.op))
      return;
    credit(value);
    const SmallVector<Rails, 6> operands = operandRails(cell);
    if (cell.op == Op::Instance)
      finishInstance(value, operands);
    else if (cell.op == Op::MemoryWrite)
      finishWrite(cell, operands);
    else if (cell.op != Op::MemoryClear)
      finishState(value, operands);
    else if (const Value clear = logic.isOne(operands[0]); !ops.isZero(clear))
      ops.clearMemory(cell.parameter, clear);
  }

  void finishInstance(Value value, ArrayRef<Rails> arguments) {
    const unsigned child = source[value].parameter;
    const std::vector<ModulePort> &original = round.design.modules[child].ports;
    std::vector<Rails> byPort(original.size());
    SmallVector<Value, 4> operands;
    for (unsigned number = 0; const ModulePort &port : round.resolved[child].ports) {
      if (port.isInput() && number < original.size()) {
        byPort[number] = arguments[operands.size()];
        for (Rail rail : kRails)
          checkGuess(child, original[number].value, rail, byPort[number][rail]);
        operands.push_back(byPort[number].data);
      } else if (port.isInput()) {
        operands.push_back(byPort[port.owner][port.rail]);
      }
      ++number;
    }
    target[rails[value].data].operands = operands;
  }

  struct Clocking {
    Value clock;
    Value enable;
  };

  Clocking clocking(Trigger trigger, Rails clock, Rails enable) {
    const bool falling = trigger == Trigger::Falling;
    Clocking result{falling ? logic.isNotZero(clock) : logic.isOne(clock), logic.isOne(enable)};
    if (options.strictEdges && trigger != Trigger::Level && !ops.isZero(clock.undefined)) {
      const Value wasUndefined = ops.make(Op::Previous, 1, {clock.undefined}, 1);
      result.enable = logic.without(result.enable, wasUndefined);
    }
    if (trigger != Trigger::Level && target.constant(result.clock))
      result.enable = ops.zeros(1);
    return result;
  }

  void finishWrite(const Cell &cell, ArrayRef<Rails> in) {
    const Clocking when = clocking(cell.trigger, in[WritePin::Clock], in[WritePin::Enable]);
    const Value enable = logic.without(when.enable, logic.isUndefined(in[WritePin::Address]));
    if (!ops.isZero(enable))
      ops.writeMemory(cell.parameter, {when.clock, enable, in[WritePin::Address].data,
                                       logic.isOne(in[WritePin::Data]),
                                       logic.isOne(in[WritePin::Mask]), cell.trigger});
  }

  SmallVector<Value, 4> stateOperands(const Cell &cell, ArrayRef<Rails> in, Rail rail) {
    if (cell.op == Op::Previous)
      return {in[0][rail]};
    if (cell.op == Op::Latch)
      return {logic.isOne(in[0]), in[1][rail]};
    const Clocking when = clocking(cell.trigger, in[RegisterPin::Clock], in[RegisterPin::Enable]);
    const Value load = logic.isOne(in[RegisterPin::Load]);
    const Value none = ops.zeros(cell.width);
    return {when.clock,
            when.enable,
            ops.isZero(when.enable) ? none : in[RegisterPin::Data][rail],
            logic.isOne(in[RegisterPin::Clear]),
            load,
            ops.isZero(load) ? none : in[RegisterPin::LoadData][rail]};
  }

  void finishState(Value value, ArrayRef<Rails> in) {
    const Cell &cell = source[value];
    for (Rail rail : kRails) {
      const SmallVector<Value, 4> operands = stateOperands(cell, in, rail);
      checkGuess(index, value, rail, operands.back());
      if (cell.op == Op::Register)
        checkGuess(index, value, rail, operands[RegisterPin::Data]);
      const Value stored = rails[value][rail];
      if (target[stored].op != cell.op)
        continue;
      target[stored].operands = operands;
      if (const Value equal = foldState(stored); equal != kNoValue) {
        target[stored].op = Op::Wire;
        target[stored].parameter = 0;
        ops.connect(stored, equal);
        round.foldedState[index] = true;
      }
    }
  }

  /// The value of a cell that never stores anything new, or that is always open.
  Value foldState(Value stored) {
    const Cell &cell = target[stored];
    const ArrayRef<Value> in = cell.operands;
    auto keeps = [&](Value control, Value data) {
      return ops.isZero(control) || data == stored || target.constant(data) == cell.parameter;
    };
    if (cell.op == Op::Latch && ops.isAllOnes(in[0]) && in[1] != stored)
      return in[1];
    bool fixed = false;
    if (cell.op == Op::Register)
      fixed = keeps(in[RegisterPin::Enable], in[RegisterPin::Data]) &&
              keeps(in[RegisterPin::Load], in[RegisterPin::LoadData]) &&
              (cell.parameter == 0 || ops.isZero(in[RegisterPin::Clear]));
    else if (cell.op == Op::Latch)
      fixed = keeps(in[0], in[1]);
    return fixed ? ops.constant(cell.parameter, cell.width) : kNoValue;
  }

  ResolveRound &round;
  const ResolveOptions &options;
  unsigned index;
  const Module &source;
  Module target;
  Folder ops{target};
  RailLogic logic{ops, options.busesAsMuxes};
  std::vector<Rails> rails;
  llvm::StringSet<> portNames;
};

/// Resolves each module that is stale, or that holds one whose ports have just changed.
void resolveStaleModules(ResolveRound &round) {
  std::vector<bool> hasNewPorts(round.resolved.size());
  auto placesNewPorts = [&](const Cell &cell) {
    return cell.op == Op::Instance && hasNewPorts[cell.parameter];
  };
  auto sameRail = [](const ModulePort &a, const ModulePort &b) {
    return a.rail == b.rail && a.owner == b.owner;
  };
  for (unsigned index = 0; index < round.resolved.size(); ++index) {
    if (!round.stale[index] && llvm::none_of(round.resolved[index].cells, placesNewPorts))
      continue;
    round.stale[index] = round.foldedState[index] = false;
    const std::vector<uint64_t> oldMasks = round.portMasks[index];
    const Module old = std::exchange(round.resolved[index], ModuleResolver(round, index).run());
    hasNewPorts[index] = oldMasks != round.portMasks[index] ||
                         !std::equal(old.ports.begin(), old.ports.end(),
                                     round.resolved[index].ports.begin(), sameRail);
  }
}

/// Returns whether a further pass could fold more.
bool resolveOnce(Design &design, const ResolveOptions &options) {
  ResolveRound round{design, options};
  for (; llvm::is_contained(round.stale, true); ++round.number)
    resolveStaleModules(round);
  design.modules = std::move(round.resolved);
  removeDead(design, options.keepNamedNets);
  return llvm::is_contained(round.foldedState, true);
}

} // namespace

Design resolveValues(Design design, const ResolveOptions &options) {
  if (resolveOnce(design, options))
    return simplify(std::move(design), options.keepNamedNets);
  return design;
}

Design simplify(Design design, bool keepNamedNets) {
  // Each pass carries a constant through one more register.
  constexpr unsigned kMostPasses = 8;
  for (unsigned pass = 0; pass < kMostPasses; ++pass)
    if (!resolveOnce(design, {.keepDelays = true, .keepNamedNets = keepNamedNets}))
      break;
  return design;
}

} // namespace gatec
