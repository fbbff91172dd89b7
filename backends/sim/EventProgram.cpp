#include "backends/sim/EventProgram.h"

#include "ir/Builder.h"
#include "ir/Limits.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/RemoveDead.h"

namespace gatec {

static bool startsInstant(Op op) { return holdsValue(op) || op == Op::Delay; }

/// A loop stays even if nothing reads it, because it may oscillate.
static void removeUnseenLogic(Design &design) {
  std::vector<ModulePort> &ports = design.top().ports;
  const size_t portCount = ports.size();
  for (Value head : orderCells(design.top()).loopHeads)
    ports.push_back({{.direction = Direction::Output}, head});
  removeDead(design);
  ports.resize(portCount);
}

/// Each boundary of a subcircuit adds a delay, and so an event, to every signal that crosses it.
static void mergeDelays(Module &module) {
  const Readers readers(module);
  for (Value value : orderCells(module, [](Op op) { return op != Op::Delay; }).cells) {
    Cell &cell = module[value];
    if (cell.op != Op::Delay || cell.operands[0] == value)
      continue;
    if (const Cell &inner = module[cell.operands[0]];
        inner.op == Op::Delay && readers.of(cell.operands[0]).size() == 1 &&
        inner.parameter + cell.parameter <= kMaxDelay) {
      cell.parameter += inner.parameter;
      cell.part = inner.part;
      cell.scope = inner.scope;
      cell.operands = inner.operands;
    }
  }
}

/// A loop with no delay in it goes round once in each round.
static void cutInstantLoops(Module &module) {
  Builder ops(module);
  for (Value head : orderCells(module, startsInstant).loopHeads) {
    const Value moved = ops.add(module[head]);
    module[head].op = Op::Previous;
    module[head].parameter = 0;
    module[head].operands = {moved};
  }
}

/// Puts an always-open latch into each loop of gates, so that what the loop holds is stored state.
/// Just before a delay, the round that the latch takes cannot be seen.
static void latchLoops(Module &module) {
  std::vector<uint32_t> loopOf(module.cells.size());
  for (uint32_t number = 0; const std::vector<Value> &loop : findLoops(module)) {
    ++number;
    for (Value value : loop)
      loopOf[value] = number;
  }
  Builder ops(module);
  for (Value head : orderCells(module).loopHeads) {
    const uint32_t loop = loopOf[head];
    for (SmallVector<Value> work{head}; loop && !work.empty();) {
      const Value value = work.pop_back_val();
      if (loopOf[value] != loop)
        continue;
      loopOf[value] = 0;
      if (module[value].op != Op::Delay) {
        work.append(module[value].operands);
        continue;
      }
      ops.part = module[value].part;
      ops.scope = module[value].scope;
      const Value latch = ops.latch(ops.ones(1), module[value].operands[0]);
      module[value].operands[0] = latch;
    }
  }
}

static void sortForEngine(Module &module) {
  auto phase = [&](Value value) {
    const Op op = module[value].op;
    return op == Op::Delay                           ? 3
           : holdsValue(op) || op == Op::MemoryWrite ? 2
                                                     : op == Op::MemoryClear;
  };
  const std::vector<Value> order = orderCells(module, startsInstant).cells;
  std::vector<Value> position(order.size());
  std::vector<Cell> sorted;
  sorted.reserve(order.size());
  for (int wanted = 0; wanted < 4; ++wanted)
    for (Value value : order)
      if (phase(value) == wanted) {
        position[value] = sorted.size();
        sorted.push_back(std::move(module[value]));
      }
  for (Cell &cell : sorted)
    for (Value &operand : cell.operands)
      operand = position[operand];
  for (ModulePort &port : module.ports)
    port.value = position[port.value];
  module.cells = std::move(sorted);
}

/// The steps that a change needs to cross the circuit once, so that depth alone never counts as
/// oscillation.
static uint64_t stepsToCross(const Module &module) {
  auto isRegister = [](Op op) { return op == Op::Register; };
  std::vector<uint64_t> arrival(module.cells.size());
  uint64_t longest = 0;
  for (Value value : orderCells(module, isRegister).cells) {
    const Cell &cell = module[value];
    if (isRegister(cell.op))
      continue;
    for (Value operand : cell.operands)
      arrival[value] = std::max(arrival[value], arrival[operand]);
    arrival[value] += cell.op == Op::Delay ? cell.parameter : holdsValue(cell.op);
    longest = std::max(longest, arrival[value]);
  }
  return longest;
}

static std::vector<uint64_t> runsOf(const Memory &memory) {
  // Starting a run costs as much as two words.
  constexpr uint64_t kLongestGap = 2;
  std::vector<uint64_t> runs;
  size_t start = 0;
  if (memory.image)
    for (auto [address, word] : *memory.image) {
      if (runs.empty() || address > runs[start] + runs[start + 1] + kLongestGap) {
        start = runs.size();
        runs.push_back(address);
      }
      runs.resize(start + 2 + address - runs[start]);
      runs.push_back(word);
      runs[start + 1] = runs.size() - start - 2;
    }
  runs.resize(runs.size() + 2);
  return runs;
}

EventProgram::EventProgram(Design source, bool keepAllNets) : design(flatten(std::move(source))) {
  if (!keepAllNets) {
    removeUnseenLogic(design);
    mergeDelays(design.top());
    removeUnseenLogic(design);
  }
  cutInstantLoops(design.top());
  // Logisim's limit counts instants. Here an instant in which state changes takes two steps.
  spec.stepLimit = std::min<uint64_t>(2 * (design.stepLimit + stepsToCross(module())), 1 << 30);
  latchLoops(design.top());
  sortForEngine(design.top());
  for (const Cell &cell : module().cells) {
    code.push_back(static_cast<uint32_t>(cell.op) | cell.width << 8 |
                   static_cast<uint32_t>(cell.trigger) << 16);
    code.push_back(cell.parameter);
    code.push_back(cell.parameter >> 32);
    code.push_back(cell.operands.size());
    llvm::append_range(code, cell.operands);
  }
  for (const ModulePort &port : module().ports)
    ports.push_back({port.name.c_str(), port.width, port.isInput(), port.value, port.rest});
  for (const Memory &memory : module().memories)
    memories.push_back({memory.name.c_str(), memory.addressWidth, memory.dataWidth,
                        images.emplace_back(runsOf(memory)).data()});

  spec.ports = ports.data();
  spec.portCount = ports.size();
  spec.clockPort =
      llvm::find_if(module().ports, std::mem_fn(&Port::isClock)) - module().ports.begin();
  spec.memories = memories.data();
  spec.memoryCount = memories.size();
  spec.code = code.data();
  spec.nodeCount = module().cells.size();
}

} // namespace gatec
