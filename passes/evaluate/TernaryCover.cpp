#include "passes/evaluate/TernaryCover.h"

#include "passes/evaluate/Patterns.h"

namespace gatec {

uint8_t TernaryGate::tableOver(const std::array<uint32_t, 3> &others) const {
  uint8_t columns[3] = {};
  for (unsigned mine = 0; mine < 3; ++mine)
    for (unsigned theirs = 3; theirs-- > 0;)
      if (others[theirs] == operands[mine])
        columns[mine] = kOperandTables[theirs];
  uint8_t moved = 0;
  for (unsigned row = 0; row < 8; ++row)
    if (table >> row & 1)
      moved |= (row & 4 ? columns[0] : ~columns[0]) & (row & 2 ? columns[1] : ~columns[1]) &
               (row & 1 ? columns[2] : ~columns[2]);
  return moved;
}

namespace {

/// Chooses for each node the cut of least area flow: its own gate, and a share of each gate
/// behind it. Each round takes its shares from the cover that the round before chose.
class TernaryCoverer {
public:
  TernaryCoverer(const LogicGraph &graph, ArrayRef<Signal> roots)
      : graph(graph), roots(roots), isRead(nodesBehind(graph, roots)), cuts(graph.size()),
        flow(graph.size()), shares(graph.size()) {}

  std::vector<TernaryGate> cover() {
    forEachGate([&](uint32_t node) {
      ++shares[graph.left(node).node()];
      ++shares[graph.right(node).node()];
    });
    for (Signal root : roots)
      ++shares[root.node()];
    forEachGate([&](uint32_t node) {
      enumerateCuts(node);
      chooseCut(node);
    });
    for (unsigned round = 0; round < 2; ++round) {
      for (auto [share, readers] : llvm::zip(shares, countReaders()))
        share = (share + 2.0F * readers) / 3;
      forEachGate([&](uint32_t node) { chooseCut(node); });
    }
    const std::vector<uint32_t> readers = countReaders();
    std::vector<TernaryGate> gates;
    forEachGate([&](uint32_t node) {
      if (readers[node])
        gates.push_back(cuts[node].front());
    });
    return gates;
  }

private:
  static constexpr size_t kMostCuts = 6;
  /// A cut is a gate whose operands rise, the last one repeated to fill up.
  using Cuts = SmallVector<TernaryGate, 4>;

  template <typename Visit>
  void forEachGate(Visit visit) const {
    for (uint32_t node = 0; node < graph.size(); ++node)
      if (isRead[node] && graph.isAnd(node))
        visit(node);
  }

  static ArrayRef<uint32_t> leaves(const TernaryGate &cut) {
    const auto &operands = cut.operands;
    return {operands.data(), 1U + (operands[0] != operands[1]) + (operands[1] != operands[2])};
  }

  Cuts cutsOf(Signal signal) const {
    const uint32_t node = signal.node();
    Cuts all = cuts[node];
    all.push_back({node, {node, node, node}, kOperandTables[0]});
    if (signal.inverted())
      for (TernaryGate &cut : all)
        cut.table = ~cut.table;
    return all;
  }

  void enumerateCuts(uint32_t node) {
    Cuts &found = cuts[node];
    const Cuts rightCuts = cutsOf(graph.right(node));
    for (const TernaryGate &left : cutsOf(graph.left(node)))
      for (const TernaryGate &right : rightCuts) {
        uint32_t both[6];
        const ArrayRef<uint32_t> x = leaves(left), y = leaves(right);
        const size_t size = std::set_union(x.begin(), x.end(), y.begin(), y.end(), both) - both;
        if (size > 3)
          continue;
        TernaryGate cut{node, {both[0], both[size > 1], both[size - 1]}};
        if (llvm::any_of(found, [&](const auto &known) { return known.operands == cut.operands; }))
          continue;
        cut.table = left.tableOver(cut.operands) & right.tableOver(cut.operands);
        found.push_back(cut);
      }
    if (found.size() > kMostCuts) {
      llvm::stable_sort(found, [&](const auto &a, const auto &b) { return cost(a) < cost(b); });
      found.resize(kMostCuts);
    }
  }

  float cost(const TernaryGate &cut) const {
    float sum = 1;
    for (uint32_t leaf : leaves(cut))
      sum += flow[leaf];
    return sum;
  }

  /// Moves the best cut to the front.
  void chooseCut(uint32_t node) {
    Cuts &all = cuts[node];
    for (TernaryGate &cut : all)
      if (cost(cut) < cost(all.front()))
        std::swap(cut, all.front());
    flow[node] = cost(all.front()) / std::max(1.0F, shares[node]);
  }

  std::vector<uint32_t> countReaders() const {
    std::vector<uint32_t> readers(graph.size());
    for (Signal root : roots)
      ++readers[root.node()];
    for (uint32_t node = graph.size(); node-- > 0;)
      if (readers[node] && graph.isAnd(node))
        for (uint32_t leaf : leaves(cuts[node].front()))
          ++readers[leaf];
    return readers;
  }

  const LogicGraph &graph;
  ArrayRef<Signal> roots;
  std::vector<bool> isRead;
  std::vector<Cuts> cuts;
  std::vector<float> flow;
  std::vector<float> shares;
};

} // namespace

std::vector<TernaryGate> coverWithTernaryGates(const LogicGraph &graph, ArrayRef<Signal> roots) {
  return TernaryCoverer(graph, roots).cover();
}

} // namespace gatec
