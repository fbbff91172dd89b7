#include "passes/optimize/Passes.h"

namespace gatec::aig {
namespace {

/// Looking for existing pairs is quadratic, so wider ANDs are gathered in pieces.
constexpr size_t kMaxOperands = 16;

class Balancer {
public:
  Balancer(const LogicGraph &old, LogicGraph &graph, const Bits &sources)
      : old(old), graph(graph), readers(countReaders(old)), copies(old.size()) {
    for (auto [source, copy] : llvm::zip(old.sources(), sources))
      copies[source.node()] = copy;
  }

  Bits run() {
    Bits sinks = old.sinks();
    std::vector<bool> isNeeded(old.size());
    for (const Signal sink : sinks)
      isNeeded[sink.node()] = true;
    for (uint32_t node = old.size(); node-- > 0;)
      if (isNeeded[node] && old.isAnd(node))
        for (const Signal operand : operandsOf(node))
          isNeeded[operand.node()] = true;

    for (uint32_t node = 0; node < old.size(); ++node)
      if (isNeeded[node] && old.isAnd(node))
        copies[node] = addWideAnd(operandsOf(node));
    for (Signal &sink : sinks)
      sink = copyOf(sink);
    return sinks;
  }

private:
  using Operands = SmallVector<Signal, kMaxOperands>;

  Signal copyOf(Signal signal) const { return copies[signal.node()].invertedIf(signal.inverted()); }

  Operands operandsOf(uint32_t node) const {
    Operands operands{old.left(node), old.right(node)};
    for (size_t at = 0; at < operands.size() && operands.size() < kMaxOperands;) {
      const Signal operand = operands[at];
      if (operand.inverted() || !old.isAnd(operand.node()) || readers[operand.node()] > 1) {
        ++at;
        continue;
      }
      operands[at] = old.left(operand.node());
      operands.push_back(old.right(operand.node()));
    }
    return operands;
  }

  uint32_t depthOf(Signal signal) {
    for (auto node = uint32_t(depths.size()); node <= signal.node(); ++node)
      depths.push_back(graph.isAnd(node) ? 1 + std::max(depths[graph.left(node).node()],
                                                        depths[graph.right(node).node()])
                                         : 0);
    return depths[signal.node()];
  }

  std::pair<size_t, size_t> nextPair(const Operands &operands) const {
    for (size_t second = 1; second < operands.size(); ++second)
      for (size_t first = 0; first < second; ++first)
        if (graph.findAnd(operands[first], operands[second]))
          return {first, second};
    return {0, 1};
  }

  Signal addWideAnd(Operands operands) {
    for (Signal &operand : operands)
      operand = copyOf(operand);
    while (operands.size() > 1) {
      llvm::sort(operands, [&](Signal a, Signal b) {
        return std::pair(depthOf(a), a) < std::pair(depthOf(b), b);
      });
      const auto [first, second] = nextPair(operands);
      operands[first] = graph.addAnd(operands[first], operands[second]);
      operands.erase(operands.begin() + second);
    }
    return operands.front();
  }

  const LogicGraph &old;
  LogicGraph &graph;
  const std::vector<uint32_t> readers;
  Bits copies;
  std::vector<uint32_t> depths;
};

} // namespace

LogicGraph balance(const LogicGraph &graph) {
  auto build = [&](LogicGraph &target, const Bits &sources) {
    return Balancer(graph, target, sources).run();
  };
  return graph.withLogic(build).withoutDeadNodes();
}

} // namespace gatec::aig
