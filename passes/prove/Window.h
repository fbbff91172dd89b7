#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// Proves two signals equal from the few gates just behind them, by truth tables. Most of what an
/// optimiser changes is that local, and this is far quicker than SAT.
class WindowProver {
public:
  explicit WindowProver(const LogicGraph &graph) : graph(graph) {}

  /// False means only that the window was too small to tell.
  bool provesEqual(Signal a, Signal b);

private:
  void addLeaf(uint32_t node);
  bool grow(size_t mostLeaves);
  bool tablesAgree(Signal a, Signal b);

  const LogicGraph &graph;
  std::vector<uint32_t> leaves;
  std::vector<uint32_t> gates;
  /// For each node in the window, the number of its truth table.
  llvm::SmallDenseMap<uint32_t, uint32_t, 64> members;
  std::vector<uint64_t> tables;
};

} // namespace gatec
