#include "passes/cmos/ListedCore.h"

#include "passes/optimize/Passes.h"

namespace gatec::cmos {

ListedCore::ListedCore(const LogicGraph &graph, const ListedRows &listed)
    : graph(graph), listed(listed), readers(aig::countReaders(graph)), isInside(graph.size()) {
  findBorder();
  const Bits word = logic.addInput({.width = unsigned(listed.sources.size())});
  Bits inputs(graph.sources().size());
  for (auto [position, bit] : llvm::zip(listed.sources, word))
    inputs[position] = bit;
  logic.name = graph.name;
  logic.addOutput({}, graph.copyInto(logic, inputs, border));
  findCare();
}

void ListedCore::findBorder() {
  const Bits sources = graph.sources();
  for (const uint32_t position : listed.sources)
    isInside[sources[position].node()] = true;
  std::vector<bool> isReadOutside(graph.size());
  for (const Signal sink : graph.sinks())
    isReadOutside[sink.node()] = true;
  for (uint32_t node = 0; node < graph.size(); ++node) {
    if (!graph.isAnd(node) || readers[node] == 0)
      continue;
    const uint32_t left = graph.left(node).node(), right = graph.right(node).node();
    isInside[node] = isInside[left] && isInside[right];
    if (!isInside[node])
      isReadOutside[left] = isReadOutside[right] = true;
  }
  for (uint32_t node = 0; node < graph.size(); ++node)
    if (graph.isAnd(node) && isInside[node] && isReadOutside[node])
      border.push_back(Signal::ofNode(node));
}

/// By Signal::code, where the listed sources alone make a signal 1.
Bits ListedCore::addForcedSignals(const Bits &word) {
  Bits isOne(2 * graph.size());
  const Bits sources = graph.sources();
  for (auto [position, bit] : llvm::zip(listed.sources, word)) {
    isOne[sources[position].code] = bit;
    isOne[(~sources[position]).code] = ~bit;
  }
  for (uint32_t node = 0; node < graph.size(); ++node) {
    if (!graph.isAnd(node) || readers[node] == 0)
      continue;
    const Signal self = Signal::ofNode(node), left = graph.left(node), right = graph.right(node);
    isOne[self.code] = care.addAnd(isOne[left.code], isOne[right.code]);
    isOne[(~self).code] = care.addOr(isOne[(~left).code], isOne[(~right).code]);
  }
  return isOne;
}

// Where one operand of an AND is forced to 0, the other does not matter. Where both are, the
// shallower one keeps the job, which frees the one that has more logic to save.
void ListedCore::findCare() {
  const Bits word = care.addInput({.width = unsigned(listed.sources.size())});
  const Bits isOne = addForcedSignals(word);
  std::vector<uint32_t> depth(graph.size());
  for (uint32_t node = 0; node < graph.size(); ++node)
    if (graph.isAnd(node))
      depth[node] = 1 + std::max(depth[graph.left(node).node()], depth[graph.right(node).node()]);

  Bits matters(graph.size());
  for (const Signal sink : graph.sinks())
    matters[sink.node()] = Signal::constant(true);
  for (uint32_t node = graph.size(); node-- > 0;) {
    if (!graph.isAnd(node) || isInside[node])
      continue;
    Signal first = graph.left(node), second = graph.right(node);
    if (depth[second.node()] < depth[first.node()])
      std::swap(first, second);
    const Signal firstDecides = isOne[(~first).code];
    const Signal secondDecides = care.addAnd(isOne[(~second).code], ~firstDecides);
    auto unless = [&](Signal operand, Signal otherDecides) {
      Signal &own = matters[operand.node()];
      own = care.addOr(own, care.addAnd(matters[node], ~otherDecides));
    };
    unless(first, secondDecides);
    unless(second, firstDecides);
  }
  const Signal possible = addIsListed(care, word, listed.rows);
  Bits sinks;
  for (const Signal signal : border)
    sinks.push_back(care.addAnd(possible, matters[signal.node()]));
  care.addOutput({}, sinks);
}

Bits ListedCore::addRest(LogicGraph &target, const Bits &sources, const Bits &coreSinks) const {
  Bits copies(graph.size());
  auto copyOf = [&](Signal signal) { return copies[signal.node()].invertedIf(signal.inverted()); };
  for (auto [source, copy] : llvm::zip(graph.sources(), sources))
    copies[source.node()] = copy;
  for (auto [signal, copy] : llvm::zip(border, coreSinks))
    copies[signal.node()] = copy;
  for (uint32_t node = 0; node < graph.size(); ++node)
    if (graph.isAnd(node) && readers[node] != 0 && !isInside[node])
      copies[node] = target.addAnd(copyOf(graph.left(node)), copyOf(graph.right(node)));
  Bits sinks = graph.sinks();
  for (Signal &sink : sinks)
    sink = copyOf(sink);
  return sinks;
}

} // namespace gatec::cmos
