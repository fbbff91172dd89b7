#include "passes/optimize/CutWindow.h"

namespace gatec::aig {
namespace {

constexpr size_t kMaxWindowGates = 40, kMaxWindowMembers = 80, kMaxSideReaders = 24;

} // namespace

void CutWindow::addLeaf(Signal signal) {
  if (contains(signal.node()))
    return;
  places[signal.node()] = 0;
  leaves.push_back(Signal::ofNode(signal.node()));
}

void CutWindow::addGate(uint32_t node) {
  const Signal left = graph.left(node), right = graph.right(node);
  Function function = functionOf(left.node()).invertedIf(left.inverted()) &
                      functionOf(right.node()).invertedIf(right.inverted());
  places[node] = known.size();
  known.push_back({node, std::move(function)});
}

void CutWindow::open(uint32_t root, unsigned cutSize) {
  for (const Member &member : known)
    places[member.node] = kAbsent;
  places.resize(graph.size(), kAbsent);
  known.clear();
  leaves.clear();
  addLeaf(Signal::ofNode(root));

  // The leaves that moving past one adds, then a preference for what the root alone uses.
  auto rank = [&](Signal leaf) {
    const uint32_t node = leaf.node();
    const unsigned growth =
        graph.isAnd(node) ? !contains(graph.left(node).node()) + !contains(graph.right(node).node())
                          : cutSize + 1;
    return std::tuple(growth, counted.references(node) > 1, ~node);
  };
  SmallVector<uint32_t, kMaxWindowGates> gates;
  while (gates.size() < kMaxWindowGates) {
    auto *best = std::min_element(leaves.begin(), leaves.end(),
                                  [&](Signal a, Signal b) { return rank(a) < rank(b); });
    if (leaves.size() - 1 + std::get<0>(rank(*best)) > cutSize)
      break;
    gates.push_back(best->node());
    leaves.erase(best);
    addLeaf(graph.left(gates.back()));
    addLeaf(graph.right(gates.back()));
  }

  llvm::sort(leaves);
  for (const Signal leaf : leaves) {
    places[leaf.node()] = known.size();
    known.push_back({leaf.node(), Function::variable(leaves.size(), known.size())});
  }
  llvm::sort(gates);
  for (const uint32_t gate : gates)
    addGate(gate);
}

void CutWindow::addSideNodes() {
  for (size_t next = 0; next < known.size() && known.size() < kMaxWindowMembers; ++next)
    for (const uint32_t reader : counted.readers(known[next].node).take_back(kMaxSideReaders))
      if (!contains(reader) && counted.isLive(reader) && contains(graph.left(reader).node()) &&
          contains(graph.right(reader).node()))
        addGate(reader);
}

} // namespace gatec::aig
