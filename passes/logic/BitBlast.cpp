#include "passes/logic/BitBlast.h"

#include "ir/Limits.h"
#include "ir/Size.h"
#include "passes/logic/WordLogic.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"

namespace gatec {
namespace {

class BitBlaster {
public:
  explicit BitBlaster(const Module &module) : module(module), bits(module.cells.size()) {}

  LogicGraph run() {
    graph.name = module.name;
    addPorts();
    addMemories();
    const CellOrder order = orderCells(module);
    for (Value head : order.loopHeads)
      bits[head] = addState(head, StateBit::Kind::Feedback);
    for (Value value : order.cells)
      lower(value);
    for (Value value = 0; value < module.cells.size(); ++value)
      finish(value);
    for (const ModulePort &port : module.ports)
      if (port.rail != Rail::Data)
        addRail(port);
    for (auto [port, blasted] : llvm::zip(module.ports, graph.ports))
      blasted.bits = bits[port.value];
    return graph.withoutDeadNodes();
  }

private:
  void addPorts() {
    for (const ModulePort &port : module.ports) {
      if (port.isInput())
        bits[port.value] = graph.addInput(port);
      else if (port.rail == Rail::Data)
        graph.addOutput(port, Bits(port.width));
    }
  }

  void addRail(const ModulePort &port) {
    LogicPort &owner = graph.ports[port.owner];
    owner.undefined.resize(port.width);
    owner.floating.resize(port.width);
    (port.rail == Rail::Undefined ? owner.undefined : owner.floating) = bits[port.value];
  }

  void addMemories() {
    for (const Cell &cell : module.cells)
      if (changesMemory(cell.op) &&
          blocks.try_emplace(cell.parameter, graph.memories.size()).second)
        graph.memories.push_back({module.memories[cell.parameter]});
  }

  Bits addState(Value value, StateBit::Kind kind) {
    const Cell &cell = module[value];
    const std::string path = module.scopePath(cell.scope);
    const Port naming{.name = path.empty() ? cell.name : path + "." + cell.name,
                      .width = cell.width};
    firstState[value] = graph.state.size();
    Bits outputs;
    for (unsigned bit = 0; bit < cell.width; ++bit) {
      outputs.push_back(graph.addSource());
      graph.state.push_back({.kind = kind,
                             .output = outputs.back(),
                             .initial = holdsValue(cell.op) && (cell.parameter >> bit & 1),
                             .name = cell.name.empty() ? "" : naming.bitName(bit),
                             .part = cell.part});
    }
    return outputs;
  }

  void lower(Value value) {
    const Cell &cell = module[value];
    if (cell.op == Op::Input || changesMemory(cell.op))
      return;
    Bits result = compute(value);
    if (bits[value].empty())
      bits[value] = std::move(result);
    else
      for (unsigned bit = 0; bit < cell.width; ++bit)
        graph.state[firstState[value] + bit].data = result[bit];
  }

  Bits compute(Value value) {
    const Cell &cell = module[value];
    auto operand = [&](unsigned index) -> const Bits & { return bits[cell.operands[index]]; };
    if (isArithmetic(cell.op))
      return arithmeticOfBits(graph, cell.op, operand(0), operand(1));
    if (isGate(cell.op))
      return computeGate(cell);
    Bits result;
    switch (cell.op) {
    case Op::Constant: return constantBits(cell.parameter, cell.width);
    case Op::Slice: return ArrayRef<Signal>(operand(0)).slice(cell.parameter, cell.width);
    case Op::Mux: {
      std::vector<Bits> arms;
      for (Value arm : llvm::drop_begin(cell.operands))
        arms.push_back(bits[arm]);
      return muxOfBits(graph, operand(0), std::move(arms));
    }
    case Op::Register: return addState(value, StateBit::Kind::FlipFlop);
    case Op::Latch: return addState(value, StateBit::Kind::Latch);
    case Op::Previous: return addState(value, StateBit::Kind::Feedback);
    case Op::MemoryRead: return read(cell.parameter, operand(0));
    default: // Wire, Concat and SignExtend
      for (Value piece : cell.operands)
        llvm::append_range(result, bits[piece]);
      result.resize(cell.width, Signal(result.back()));
      return result;
    }
  }

  Bits computeGate(const Cell &cell) {
    Bits result(cell.width);
    SmallVector<Signal, 8> column;
    for (unsigned bit = 0; bit < cell.width; ++bit) {
      column.clear();
      for (Value operand : cell.operands)
        column.push_back(bits[operand][bit]);
      result[bit] = gateOfBits(graph, cell.op, column);
    }
    return result;
  }

  Bits read(unsigned memory, const Bits &address) {
    if (!blocks.count(memory))
      return romOfBits(graph, module.memories[memory], address);
    Bits data(module.memories[memory].dataWidth);
    for (Signal &bit : data)
      bit = graph.addSource();
    graph.memories[blocks[memory]].reads.push_back({address, data});
    return data;
  }

  void finish(Value value) {
    const Cell &cell = module[value];
    auto word = [&](unsigned pin) -> const Bits & { return bits[cell.operands[pin]]; };
    auto clock = [&] { return word(0)[0].invertedIf(cell.trigger == Trigger::Falling); };
    if (cell.op == Op::MemoryWrite) {
      graph.memories[blocks[cell.parameter]].writes.push_back(
          {cell.trigger == Trigger::Level, clock(), word(WritePin::Enable)[0],
           word(WritePin::Address), word(WritePin::Data), word(WritePin::Mask)});
    } else if (cell.op == Op::MemoryClear) {
      Signal &clear = graph.memories[blocks[cell.parameter]].clear;
      clear = graph.addOr(clear, word(0)[0]);
    }
    for (unsigned bit = 0; holdsValue(cell.op) && bit < cell.width; ++bit) {
      StateBit &state = graph.state[firstState[value] + bit];
      if (cell.op == Op::Register) {
        state.clock = clock();
        state.enable = word(RegisterPin::Enable)[0];
        state.data = word(RegisterPin::Data)[bit];
        state.clear = word(RegisterPin::Clear)[0];
        state.load = word(RegisterPin::Load)[0];
        state.loadData = word(RegisterPin::LoadData)[bit];
      } else {
        state.enable = cell.op == Op::Latch ? word(0)[0] : state.enable;
        state.data = bits[cell.operands.back()][bit];
      }
    }
  }

  const Module &module;
  LogicGraph graph;
  std::vector<Bits> bits;
  llvm::DenseMap<Value, unsigned> firstState;
  llvm::DenseMap<unsigned, unsigned> blocks;
};

} // namespace

LogicGraph bitBlast(Design design, Fidelity fidelity) {
  checkDrawnGates(design, kMaxGraphNodes);
  const bool fourValued = fidelity == Fidelity::FourValued;
  design = resolveValues(flatten(std::move(design)), {.undefinedLoops = fourValued,
                                                      .showUndefined = fourValued,
                                                      .showFloating = fourValued,
                                                      .strictEdges = fourValued,
                                                      .busesAsMuxes = false});
  design = splitLoops(std::move(design));
  return BitBlaster(design.top()).run();
}

} // namespace gatec
