// The IR's state changes in rounds: logic settles, then all state samples at once. Here one step
// of the board's clock is one round, so an edge is a signal that differs from its last sample, and
// a clear or an open latch is an enable. That holds for gated and rippled clocks alike.
//
// Block RAM gives its word a cycle after its address, so a step lasts a cycle for each memory that
// a signal may pass through.

#include "backends/verilog/Fpga.h"

#include "backends/verilog/Editor.h"
#include "backends/verilog/Memories.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"

#include <llvm/Support/MathExtras.h>

#include <cmath>
#include <set>

namespace gatec::verilog {
namespace {

constexpr const char *kBoardClock = "board_clk";
/// A smaller memory is cheaper in logic cells.
constexpr unsigned kMinBlockRamAddressWidth = 6;

/// By memory: whether it is to be block RAM.
std::vector<bool> findBlockRams(const Module &module) {
  const std::vector<MemoryUse> uses = findMemoryUses(module);
  std::vector<bool> blocks;
  for (auto [memory, use] : llvm::zip(module.memories, uses))
    blocks.push_back(memory.addressWidth >= kMinBlockRamAddressWidth && use.clears.empty() &&
                     !isCaseRom(memory, use));
  return blocks;
}

struct Pace {
  uint64_t cyclesPerStep = 1;
  /// Enough for a change to pass once through every derived clock, control and latch.
  uint64_t stepsToSettle = 1;
};

Pace measurePace(const Module &flat) {
  const std::vector<bool> blockRams = findBlockRams(flat);
  std::vector<uint64_t> readsBehind(flat.cells.size());
  std::vector<bool> followsState(flat.cells.size());
  Pace pace;
  const CellOrder order = orderCells(flat);
  for (Value head : order.loopHeads)
    followsState[head] = true;
  for (Value value : order.cells) {
    const Cell &cell = flat[value];
    followsState[value] = followsState[value] || holdsValue(cell.op) || usesMemory(cell.op);
    for (Value operand : holdsValue(cell.op) ? ArrayRef<Value>() : ArrayRef<Value>(cell.operands)) {
      readsBehind[value] = std::max(readsBehind[value], readsBehind[operand]);
      followsState[value] = followsState[value] || followsState[operand];
    }
    readsBehind[value] +=
        cell.op == Op::MemoryClear || (cell.op == Op::MemoryRead && blockRams[cell.parameter]);
    pace.cyclesPerStep = std::max(pace.cyclesPerStep, readsBehind[value] + 1);
  }
  // A clear takes a cycle of its own, before the reads that follow it.
  pace.cyclesPerStep +=
      llvm::any_of(flat.cells, [](const Cell &cell) { return cell.op == Op::MemoryClear; });

  std::set<Value> derivedControls;
  for (const Cell &cell : flat.cells) {
    if (cell.op == Op::Register)
      for (unsigned pin : {RegisterPin::Clock, RegisterPin::Clear, RegisterPin::Load})
        derivedControls.insert(cell.operands[pin]);
    else if (changesMemory(cell.op))
      derivedControls.insert(cell.operands[0]);
    pace.stepsToSettle += cell.op == Op::Latch || cell.op == Op::Previous ||
                          (cell.op == Op::MemoryWrite && cell.trigger == Trigger::Level);
  }
  pace.stepsToSettle +=
      llvm::count_if(derivedControls, [&](Value net) { return followsState[net]; });
  return pace;
}

void warnOfLoops(const Design &flat, std::vector<Diagnostic> &warnings) {
  const Design bits = splitLoops(flat);
  std::set<PartId> reported;
  for (const std::vector<Value> &loop : findLoops(bits.top()))
    if (const PartId id = bits.top()[loop.front()].part; reported.insert(id).second)
      warnings.push_back({"asynchronous-loop",
                          bits.parts[id].place,
                          bits.parts[id].describe() + " is in a loop of gates, which has no clock",
                          {{"FPGA tools cannot time it; a flip-flop part is safer"}},
                          Severity::Warning});
}

class Reclocker : Editor {
public:
  Reclocker(Module &module, Value clock, Value step)
      : Editor(module), clock(clock), step(step == kNoValue ? ones(1) : step),
        blockRams(findBlockRams(module)) {}

  void run() {
    forEachCell([&](Value value, const Cell &cell) {
      if (holdsValue(cell.op))
        replace(value, stepped(nextValue(value, cell), cell.parameter));
      else if (cell.op == Op::MemoryRead && blockRams[cell.parameter])
        replace(value, flipFlop({clock, readMemory(cell.parameter, cell.operands[0])}));
      else if (changesMemory(cell.op))
        reclockChange(value, cell);
    });
  }

private:
  Value stepped(Value data, uint64_t initial) {
    return flipFlop({.clock = clock, .data = data, .enable = step, .initial = initial});
  }

  /// The last sample starts at the active level, so that power-up is no edge.
  Value edge(Value signal, Trigger trigger) {
    const bool rising = trigger == Trigger::Rising;
    const auto [entry, isNew] = edges.try_emplace({signal, rising});
    if (!isNew)
      return entry->second;
    const Cell &source = module[signal];
    const std::string stem = source.op == Op::Input ? module.ports[source.parameter].name
                             : source.name.empty()  ? "clock"
                                                    : source.name;
    const Value last = named(stepped(signal, rising), stem + " before");
    return entry->second = named(rising ? both(signal, bitNot(last)) : both(bitNot(signal), last),
                                 stem + (rising ? " rose" : " fell"));
  }

  Value nextValue(Value self, const Cell &cell) {
    ArrayRef<Value> in = cell.operands;
    if (cell.op == Op::Previous)
      return in[0];
    if (cell.op == Op::Latch)
      return choose(in[0], in[1], self);
    const Value samples = both(edge(in[RegisterPin::Clock], cell.trigger), in[RegisterPin::Enable]);
    const Value clocked = choose(samples, in[RegisterPin::Data], self);
    const Value loaded = choose(in[RegisterPin::Load], in[RegisterPin::LoadData], clocked);
    return choose(in[RegisterPin::Clear], zeros(cell.width), loaded);
  }

  void reclockChange(Value value, Cell cell) {
    Value &first = cell.operands[0];
    if (cell.op == Op::MemoryClear) {
      first = flipFlop({clock, both(step, first)});
    } else {
      const Value now =
          cell.trigger == Trigger::Level ? step : both(step, edge(first, cell.trigger));
      cell.operands[WritePin::Enable] = both(now, cell.operands[WritePin::Enable]);
      cell.trigger = Trigger::Rising;
      first = clock;
    }
    module[value] = std::move(cell);
  }

  Value clock, step;
  std::vector<bool> blockRams;
  std::map<std::pair<Value, bool>, Value> edges;
};

class BoardWrapper : Editor {
public:
  BoardWrapper(Module &wrapper, uint64_t cyclesPerStep) : Editor(wrapper) {
    clock = input({kBoardClock});
    step = everyNth(ones(1), cyclesPerStep, "step");
  }

  /// The first `drawnPorts` of the circuit are followed by its board clock, and then its step.
  void build(const Module &circuit, unsigned index, size_t drawnPorts, uint64_t stepsPerTick) {
    std::vector<Value> arguments;
    const Value placed = instance(index, {}, "circuit");
    for (unsigned number = 0; number < circuit.ports.size(); ++number) {
      ModulePort port = circuit.ports[number];
      if (port.name == kBoardClock)
        port.name += " drawn";
      if (number >= drawnPorts) {
        arguments.push_back(number == drawnPorts ? clock : step);
      } else if (port.isClock()) {
        arguments.push_back(dividedClock(stepsPerTick));
      } else if (port.isInput()) {
        arguments.push_back(synchronised(port));
      } else {
        port.value = instanceOutput(placed, number, port.width);
        port.owner = port.rail == Rail::Data ? 0 : newNumbers[port.owner];
        module.ports.push_back(port);
      }
      newNumbers.push_back(module.ports.size() - 1);
    }
    module[placed].operands.assign(arguments.begin(), arguments.end());
  }

private:
  Value everyNth(Value pulse, uint64_t period, const std::string &name) {
    if (period == 1)
      return pulse;
    const unsigned bits = llvm::Log2_64_Ceil(period);
    const Value count = wire(bits, name + " count");
    const Value wraps = equals(count, period - 1);
    const Value next = choose(wraps, zeros(bits), binary(Op::Add, count, constant(1, bits)));
    connect(count, flipFlop({clock, next, pulse}));
    return named(both(pulse, wraps), name);
  }

  Value dividedClock(uint64_t stepsPerTick) {
    const Value level = wire(1, "slow_clk");
    connect(level, flipFlop({clock, bitNot(level), everyNth(step, stepsPerTick, "tick")}));
    return level;
  }

  Value synchronised(const Port &port) {
    const uint64_t rest = port.rest.value;
    const Value early = flipFlop({.clock = clock, .data = input(port), .initial = rest});
    const Value data = named(early, port.name + " raw");
    return named(flipFlop({.clock = clock, .data = data, .enable = step, .initial = rest}),
                 port.name + " synced");
  }

  Value clock, step;
  std::vector<unsigned> newNumbers;
};

uint64_t stepsPerTick(const Design &design, const FpgaOptions &options, const Pace &pace) {
  const double stepHz = options.boardHz / pace.cyclesPerStep;
  const double steps = std::round(stepHz / options.tickHz);
  const bool ticks =
      llvm::any_of(design.top().ports, [](const Port &port) { return port.isClock(); });
  if (ticks && !(steps >= pace.stepsToSettle && steps < 1e18))
    fail("bad-tick-rate", design.parts.front().place,
         formatv("a board clock of {0:f0} Hz cannot give that tick rate; this circuit can take up "
                 "to {1:f0} ticks a second",
                 options.boardHz, std::floor(stepHz / pace.stepsToSettle)));
  return ticks ? steps : 1;
}

} // namespace

Design onOneClock(Design lowered, const FpgaOptions &options, std::vector<Diagnostic> &warnings) {
  const Design flat = simplify(flatten(lowered), true);
  warnOfLoops(flat, warnings);
  const Pace pace = measurePace(flat.top());
  const size_t drawnPorts = lowered.top().ports.size();
  const std::vector<Value> clocks = addInputForState(lowered, kBoardClock);
  if (clocks.back() == kNoValue &&
      llvm::none_of(lowered.top().ports, [](const Port &port) { return port.isClock(); }))
    return lowered;
  const std::vector<Value> steps = pace.cyclesPerStep > 1
                                       ? addInputForState(lowered, "step")
                                       : std::vector<Value>(clocks.size(), kNoValue);
  for (auto [module, clock, step] : llvm::zip(lowered.modules, clocks, steps))
    Reclocker(module, clock, step).run();

  Module wrapper{lowered.top().name + " fpga"};
  BoardWrapper(wrapper, pace.cyclesPerStep)
      .build(lowered.top(), lowered.modules.size() - 1, drawnPorts,
             stepsPerTick(lowered, options, pace));
  lowered.modules.push_back(std::move(wrapper));
  return simplify(std::move(lowered), true);
}

} // namespace gatec::verilog
