#include "passes/discrete/Cone.h"

#include <llvm/ADT/DenseSet.h>

namespace gatec::discrete {

Cone::Cone(const LogicGraph &graph, ArrayRef<Signal> roots, function_ref<bool(uint32_t)> isLeaf) {
  llvm::DenseSet<uint32_t> seen{0};
  for (Bits pending = roots; !pending.empty();) {
    const uint32_t node = pending.back().node();
    pending.pop_back();
    if (!seen.insert(node).second)
      continue;
    if (!graph.isAnd(node) || (isLeaf && isLeaf(node))) {
      leaves.push_back(node);
      continue;
    }
    gates.push_back(node);
    pending.insert(pending.end(), {graph.left(node), graph.right(node)});
  }
  llvm::sort(leaves);
  llvm::sort(gates);
}

LogicGraph Cone::extract(const LogicGraph &graph, const Bits &inputs, const Bits &roots) const {
  LogicGraph result;
  result.name = graph.name;
  llvm::DenseMap<uint32_t, Signal> copies;
  auto copyOf = [&](Signal signal) {
    return copies.lookup(signal.node()).invertedIf(signal.inverted());
  };
  for (Signal input : inputs)
    copies[input.node()] = result.addInput({})[0].invertedIf(input.inverted());
  for (uint32_t node : gates) {
    const Signal copy = result.addAnd(copyOf(graph.left(node)), copyOf(graph.right(node)));
    copies.try_emplace(node, copy);
  }
  for (Signal root : roots)
    result.addOutput({}, {copyOf(root)});
  return result;
}

} // namespace gatec::discrete
