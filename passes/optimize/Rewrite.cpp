#include "passes/optimize/CutWindow.h"
#include "passes/optimize/Passes.h"

namespace gatec::aig {
namespace {

/// Copies the graph node by node. A copy holds one reference for each reader still to come.
class Rewriter {
public:
  Rewriter(const LogicGraph &old, LogicGraph &graph, const RewriteOptions &options)
      : old(old), options(options), counted(graph), window(counted) {}

  Bits run(const Bits &sources) {
    const std::vector<uint32_t> readers = countReaders(old);
    Bits copies(old.size());
    auto copyOf = [&](Signal signal) {
      return copies[signal.node()].invertedIf(signal.inverted());
    };
    for (auto [source, copy] : llvm::zip(old.sources(), sources))
      copies[source.node()] = copy;
    for (uint32_t node = 0; node < old.size(); ++node) {
      if (!old.isAnd(node) || readers[node] == 0)
        continue;
      const Signal left = copyOf(old.left(node)), right = copyOf(old.right(node));
      const Signal copy = counted.graph.addAnd(left, right);
      counted.hold(copy);
      counted.release(left);
      counted.release(right);
      copies[node] = improved(copy, readers[node]);
    }
    Bits sinks = old.sinks();
    for (Signal &sink : sinks)
      sink = copyOf(sink);
    return sinks;
  }

private:
  /// Trades the one reference to `signal` for `readers` references to its best equal.
  Signal improved(Signal signal, uint32_t readers) {
    if (!counted.graph.isAnd(signal.node()) || counted.references(signal.node()) > 1) {
      counted.hold(signal, readers);
      counted.release(signal);
      return signal;
    }
    window.open(signal.node(), options.cutSize);
    for (const Signal leaf : window.cut())
      counted.hold(leaf);
    const unsigned freed = counted.release(signal);
    const Signal best = cheapest(signal.node(), freed).invertedIf(signal.inverted());
    counted.keep(best, readers);
    for (const Signal leaf : window.cut())
      counted.release(leaf);
    return best;
  }

  Signal cheapest(uint32_t root, unsigned freed) {
    Signal best = Signal::ofNode(root);
    unsigned tooDear = freed + options.sideways;
    auto consider = [&](std::optional<Signal> candidate, bool invert) {
      if (!candidate || candidate->node() == root)
        return;
      if (const unsigned price = counted.price(*candidate); price < tooDear) {
        tooDear = price;
        best = candidate->invertedIf(invert);
      }
    };
    window.addSideNodes();
    consider(resubstitute(counted, window, root, tooDear - 1), false);
    for (const bool invert : {false, true})
      if (tooDear > 2)
        consider(addFactored(counted.graph, window.functionOf(root).invertedIf(invert),
                             window.cut(), 2 * tooDear),
                 invert);
    return best;
  }

  const LogicGraph &old;
  const RewriteOptions &options;
  CountedGraph counted;
  CutWindow window;
};

} // namespace

LogicGraph rewrite(const LogicGraph &graph, const RewriteOptions &options) {
  auto build = [&](LogicGraph &target, const Bits &sources) {
    return Rewriter(graph, target, options).run(sources);
  };
  return graph.withLogic(build).withoutDeadNodes();
}

} // namespace gatec::aig
