#include "passes/logic/BitBlast.h"

#include "ir/Builder.h"
#include "passes/netlist/RemoveDead.h"

namespace gatec {
namespace {

class NetlistFromGraph {
public:
  NetlistFromGraph(const LogicGraph &graph, Module &module)
      : graph(graph), ops(module), values(2 * graph.size(), kNoValue) {}

  void run() {
    values[Signal::constant(false).code] = ops.zeros(1);
    values[Signal::constant(true).code] = ops.ones(1);
    for (Signal source : graph.sources())
      values[source.code] = ops.wire(1);
    for (uint32_t node = 1; node < graph.size(); ++node)
      if (graph.isAnd(node))
        addGate(node);
    for (const LogicPort &port : graph.ports)
      addPort(port);
    for (const StateBit &bit : graph.state)
      ops.connect(valueOf(bit.output), ops.named(stateCell(bit), bit.name));
    for (const MemoryBlock &block : graph.memories)
      addMemory(block);
  }

private:
  Value valueOf(Signal signal) {
    if (values[signal.code] == kNoValue)
      values[signal.code] = ops.bitNot(values[(~signal).code]);
    return values[signal.code];
  }

  Value wordOf(const Bits &bits) {
    SmallVector<Value, 8> pieces;
    for (Signal bit : bits)
      pieces.push_back(valueOf(bit));
    return ops.concat(pieces);
  }

  void define(const Bits &sources, Value word) {
    for (unsigned bit = 0; bit < sources.size(); ++bit)
      ops.connect(values[sources[bit].code], ops.bit(word, bit));
  }

  /// An AND of two inverted signals reads better as the inverse of an OR.
  void addGate(uint32_t node) {
    const bool asOr = graph.left(node).inverted() && graph.right(node).inverted();
    values[Signal::ofNode(node, asOr).code] =
        ops.gate(asOr ? Op::Or : Op::And, {valueOf(graph.left(node).invertedIf(asOr)),
                                           valueOf(graph.right(node).invertedIf(asOr))});
  }

  void addPort(const LogicPort &port) {
    if (port.isInput())
      return define(port.bits, ops.input(port));
    Value shown = wordOf(port.bits);
    if (!port.undefined.empty())
      shown =
          ops.make(Op::Taint, port.width, {shown, wordOf(port.undefined), wordOf(port.floating)});
    ops.output(port, shown);
  }

  Value stateCell(const StateBit &bit) {
    const Value data = valueOf(bit.data);
    if (bit.kind == StateBit::Kind::Feedback)
      return data;
    if (bit.kind == StateBit::Kind::Latch)
      return ops.latch(valueOf(bit.enable), data, bit.initial);
    return ops.flipFlop({valueOf(Signal::ofNode(bit.clock.node())), data, valueOf(bit.enable),
                         valueOf(bit.clear), valueOf(bit.load), valueOf(bit.loadData),
                         edgeOf(bit.clock), bit.initial});
  }

  static Trigger edgeOf(Signal clock) {
    return clock.inverted() ? Trigger::Falling : Trigger::Rising;
  }

  void addMemory(const MemoryBlock &block) {
    const unsigned memory = ops.addMemory(block.memory);
    for (const MemoryBlock::Read &read : block.reads)
      define(read.data, ops.readMemory(memory, wordOf(read.address)));
    for (const MemoryBlock::Write &write : block.writes)
      ops.writeMemory(memory, {valueOf(Signal::ofNode(write.clock.node())), valueOf(write.enable),
                               wordOf(write.address), wordOf(write.data), wordOf(write.mask),
                               write.level ? Trigger::Level : edgeOf(write.clock)});
    if (block.clear != Signal::constant(false))
      ops.clearMemory(memory, valueOf(block.clear));
  }

  const LogicGraph &graph;
  Builder ops;
  std::vector<Value> values;
};

} // namespace

Design toNetlist(const LogicGraph &graph) {
  Design design;
  design.modules.push_back({graph.name});
  NetlistFromGraph(graph, design.top()).run();
  removeDead(design);
  return design;
}

} // namespace gatec
