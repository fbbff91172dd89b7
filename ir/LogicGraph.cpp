#include "ir/LogicGraph.h"

#include "ir/Limits.h"

namespace gatec {
namespace {

// Both visitors are templates so that one list serves for reading and for rewriting.
template <typename Graph, typename Visit>
void visitSources(Graph &graph, Visit visit) {
  for (auto &port : graph.ports)
    if (port.isInput())
      llvm::for_each(port.bits, visit);
  for (auto &bit : graph.state)
    visit(bit.output);
  for (auto &block : graph.memories)
    for (auto &read : block.reads)
      llvm::for_each(read.data, visit);
}

template <typename Graph, typename Visit>
void visitSinks(Graph &graph, Visit visit) {
  for (auto &port : graph.ports)
    if (port.isOutput())
      llvm::for_each(port.bits, visit);
  for (auto &port : graph.ports)
    for (auto *rail : {&port.undefined, &port.floating})
      llvm::for_each(*rail, visit);
  for (auto &bit : graph.state)
    for (auto *pin : {&bit.data, &bit.clock, &bit.enable, &bit.clear, &bit.load, &bit.loadData})
      visit(*pin);
  for (auto &block : graph.memories) {
    for (auto &read : block.reads)
      llvm::for_each(read.address, visit);
    for (auto &write : block.writes) {
      visit(write.clock);
      visit(write.enable);
      for (auto *word : {&write.address, &write.data, &write.mask})
        llvm::for_each(*word, visit);
    }
    visit(block.clear);
  }
}

} // namespace

Signal LogicGraph::addSource() {
  nodes.emplace_back();
  return Signal::ofNode(size() - 1);
}

std::optional<Signal> LogicGraph::findAnd(Signal a, Signal b) const {
  if (b < a)
    std::swap(a, b);
  if (a == Signal::constant(false) || a == ~b)
    return Signal::constant(false);
  if (a == Signal::constant(true) || a == b)
    return b;
  const auto found = hashed.find({a.code, b.code});
  return found == hashed.end() ? std::nullopt : std::optional(Signal::ofNode(found->second));
}

Signal LogicGraph::addAnd(Signal a, Signal b) {
  if (const std::optional<Signal> known = findAnd(a, b))
    return *known;
  if (size() >= kMaxGraphNodes)
    fail("too-large", {.sheet = name}, formatv("the logic has over {0} gates", kMaxGraphNodes));
  if (b < a)
    std::swap(a, b);
  hashed[{a.code, b.code}] = size();
  nodes.push_back({a, b});
  return Signal::ofNode(size() - 1);
}

Signal LogicGraph::addXor(Signal a, Signal b) {
  const bool invert = a.inverted() != b.inverted();
  a = Signal::ofNode(a.node());
  b = Signal::ofNode(b.node());
  // In this form an adder's carry shares the first node.
  const Signal both = addAnd(a, b);
  return addAnd(~both, addOr(a, b)).invertedIf(invert);
}

Signal LogicGraph::addMux(Signal select, Signal ifOne, Signal ifZero) {
  if (ifOne == ifZero)
    return ifOne;
  if (ifOne == ~ifZero)
    return addXor(select, ifZero);
  if (ifOne == Signal::constant(true))
    return addOr(select, ifZero);
  if (ifZero == Signal::constant(true))
    return addOr(~select, ifOne);
  const Signal chosen = addAnd(select, ifOne);
  return addOr(chosen, addAnd(~select, ifZero));
}

Bits LogicGraph::addInput(Port port) {
  Bits bits(port.width);
  for (Signal &bit : bits)
    bit = addSource();
  port.direction = Direction::Input;
  ports.push_back({std::move(port), bits});
  return bits;
}

void LogicGraph::addOutput(Port port, Bits bits) {
  port.direction = Direction::Output;
  port.width = bits.size();
  ports.push_back({std::move(port), std::move(bits)});
}

Bits LogicGraph::portBits(Direction direction) const {
  Bits bits;
  for (const LogicPort &port : ports)
    if (port.direction == direction)
      llvm::append_range(bits, port.bits);
  return bits;
}

Bits LogicGraph::sources() const {
  Bits bits;
  visitSources(*this, [&](Signal signal) { bits.push_back(signal); });
  return bits;
}

Bits LogicGraph::sinks() const {
  Bits bits;
  visitSinks(*this, [&](Signal signal) { bits.push_back(signal); });
  return bits;
}

LogicGraph LogicGraph::withLogic(function_ref<Bits(LogicGraph &, const Bits &)> build) const {
  LogicGraph result;
  result.name = name;
  result.ports = ports;
  result.state = state;
  result.memories = memories;
  visitSources(result, [&](Signal &signal) { signal = result.addSource(); });
  const Bits built = build(result, result.sources());
  size_t next = 0;
  visitSinks(result, [&](Signal &signal) { signal = built[next++]; });
  return result;
}

Bits LogicGraph::copyInto(LogicGraph &target, const Bits &inputs, const Bits &roots) const {
  std::vector<bool> live(size());
  for (Signal root : roots)
    live[root.node()] = true;
  for (uint32_t node = size(); node-- > 0;)
    if (live[node] && isAnd(node))
      live[left(node).node()] = live[right(node).node()] = true;

  Bits copies(size());
  for (auto [source, input] : llvm::zip(sources(), inputs))
    copies[source.node()] = input;
  auto copyOf = [&](Signal signal) { return copies[signal.node()].invertedIf(signal.inverted()); };
  for (uint32_t node = 0; node < size(); ++node)
    if (live[node] && isAnd(node))
      copies[node] = target.addAnd(copyOf(left(node)), copyOf(right(node)));

  Bits result;
  for (Signal root : roots)
    result.push_back(copyOf(root));
  return result;
}

LogicGraph LogicGraph::withoutDeadNodes() const {
  return withLogic(
      [&](LogicGraph &target, const Bits &inputs) { return copyInto(target, inputs, sinks()); });
}

} // namespace gatec
