#include "passes/discrete/Influence.h"

#include "passes/discrete/Circuit.h"

namespace gatec::discrete {
namespace {

/// Follows AND nodes back to their operands, and state to whatever its user chooses.
class GraphWalker {
public:
  explicit GraphWalker(const LogicGraph &graph) : graph(graph), stateAt(graph.size()) {
    for (const StateBit &bit : graph.state)
      stateAt[bit.output.node()] = &bit;
  }

  using Follow = function_ref<Bits(const StateBit &)>;

  Bits operands(uint32_t node, Follow follow) const {
    if (graph.isAnd(node))
      return {graph.left(node), graph.right(node)};
    return stateAt[node] ? follow(*stateAt[node]) : Bits{};
  }

  std::vector<bool> reach(Bits pending, Follow follow) const {
    std::vector<bool> reached(graph.size());
    while (!pending.empty()) {
      const uint32_t node = pending.back().node();
      pending.pop_back();
      if (!reached[node])
        llvm::append_range(pending, operands(node, follow));
      reached[node] = true;
    }
    return reached;
  }

  /// What is left when nodes that nothing reads are peeled off, one after another.
  Bits inOrBeforeLoops(Follow follow) const {
    std::vector<unsigned> readers(graph.size());
    for (uint32_t node = 0; node < graph.size(); ++node)
      for (Signal operand : operands(node, follow))
        ++readers[operand.node()];
    std::vector<uint32_t> unread;
    for (uint32_t node = 0; node < graph.size(); ++node)
      if (!readers[node])
        unread.push_back(node);
    for (size_t next = 0; next < unread.size(); ++next)
      for (Signal operand : operands(unread[next], follow))
        if (!--readers[operand.node()])
          unread.push_back(operand.node());
    Bits left;
    for (uint32_t node = 0; node < graph.size(); ++node)
      if (readers[node])
        left.push_back(Signal::ofNode(node));
    return left;
  }

private:
  const LogicGraph &graph;
  std::vector<const StateBit *> stateAt;
};

Bits throughWires(const StateBit &bit) {
  return bit.kind == StateBit::Kind::Feedback ? Bits{bit.data} : Bits{};
}

} // namespace

void removeUnseenState(LogicGraph &graph) {
  Bits shown = graph.portBits(Direction::Output);
  for (const LogicPort &port : graph.ports)
    llvm::append_range(shown, port.floating);
  const std::vector<bool> seen = GraphWalker(graph).reach(shown, [](const StateBit &bit) {
    return Bits{bit.data, bit.clock, bit.enable, bit.clear, bit.load};
  });
  llvm::erase_if(graph.state, [&](const StateBit &bit) { return !seen[bit.output.node()]; });
}

std::vector<bool> findGlitchSensitiveNodes(const LogicGraph &graph) {
  const GraphWalker walker(graph);
  Bits roots = walker.inOrBeforeLoops(throughWires);
  for (const StateBit &bit : graph.state)
    roots.insert(roots.end(), {bit.clock, bit.enable, bit.clear, bit.load});
  for (const LogicPort &port : graph.ports)
    if (port.kind == kMemoryKind && port.isOutput() && port.width == 1)
      roots.push_back(port.bits.front());
  return walker.reach(roots, [](const StateBit &bit) {
    return bit.kind == StateBit::Kind::FlipFlop ? Bits{} : Bits{bit.data};
  });
}

std::vector<bool> findNodesBeforeClocks(const LogicGraph &graph) {
  Bits clocks;
  for (const StateBit &bit : graph.state)
    clocks.push_back(bit.clock);
  return GraphWalker(graph).reach(clocks, throughWires);
}

bool hasLoopOfGates(const LogicGraph &graph) {
  return !GraphWalker(graph).inOrBeforeLoops(throughWires).empty();
}

} // namespace gatec::discrete
