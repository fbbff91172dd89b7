#include "passes/prove/Window.h"

#include "passes/evaluate/Lanes.h"

namespace gatec {

void WindowProver::addLeaf(uint32_t node) {
  if (members.try_emplace(node, members.size()).second && node != 0)
    leaves.push_back(node);
}

/// Takes in the leaf that adds the fewest new ones, and of those the latest.
bool WindowProver::grow(size_t mostLeaves) {
  constexpr size_t kMostGates = 200;
  uint32_t best = 0;
  unsigned leastAdded = 3;
  for (uint32_t leaf : leaves) {
    if (!graph.isAnd(leaf))
      continue;
    const unsigned added =
        2 - members.count(graph.left(leaf).node()) - members.count(graph.right(leaf).node());
    if (added < leastAdded || (added == leastAdded && leaf > best))
      std::tie(best, leastAdded) = std::tie(leaf, added);
  }
  if (!best || leaves.size() + leastAdded - 1 > mostLeaves || gates.size() == kMostGates)
    return false;
  llvm::erase_value(leaves, best);
  gates.push_back(best);
  addLeaf(graph.left(best).node());
  addLeaf(graph.right(best).node());
  return true;
}

bool WindowProver::tablesAgree(Signal a, Signal b) {
  const size_t words = leaves.size() <= 6 ? 1 : size_t{1} << (leaves.size() - 6);
  tables.assign(members.size() * words, 0);
  auto table = [&](uint32_t node) { return &tables[members.lookup(node) * words]; };
  for (size_t leaf = 0; leaf < leaves.size(); ++leaf) {
    uint64_t *out = table(leaves[leaf]);
    for (size_t word = 0; word < words; ++word)
      out[word] = countingWord(leaf, word);
  }
  llvm::sort(gates);
  for (uint32_t gate : gates) {
    const Signal left = graph.left(gate), right = graph.right(gate);
    const uint64_t *x = table(left.node()), *y = table(right.node());
    uint64_t *out = table(gate);
    for (size_t word = 0; word < words; ++word)
      out[word] = (x[word] ^ everyLane(left.inverted())) & (y[word] ^ everyLane(right.inverted()));
  }
  const uint64_t opposite = everyLane(a.inverted() != b.inverted());
  return std::equal(table(a.node()), table(a.node()) + words, table(b.node()),
                    [&](uint64_t x, uint64_t y) { return (x ^ y) == opposite; });
}

bool WindowProver::provesEqual(Signal a, Signal b) {
  leaves.clear();
  gates.clear();
  members.clear();
  addLeaf(a.node());
  addLeaf(b.node());
  for (size_t mostLeaves : {6, 9, 12}) {
    while (grow(mostLeaves)) {
    }
    if (tablesAgree(a, b))
      return true;
  }
  return false;
}

} // namespace gatec
