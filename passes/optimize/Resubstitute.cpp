#include "passes/optimize/CutWindow.h"

namespace gatec::aig {
namespace {

constexpr size_t kMaxTermsTried = 12;

class Resubstituter {
public:
  Resubstituter(CountedGraph &counted, const CutWindow &window)
      : graph(counted.graph), window(window) {
    for (const CutWindow::Member &member : window.members())
      if (counted.isLive(member.node))
        divisors.push_back(&member);
  }

  /// A signal that is 1 on `ones` and 0 on `zeros`, as a chain of exactly `nodes` ANDs and ORs.
  std::optional<Signal> findChain(const Function &ones, const Function &zeros, unsigned nodes) {
    if (nodes > 0) {
      if (const std::optional<Signal> sum = findSum(ones, zeros, nodes))
        return sum;
      const std::optional<Signal> inverse = findSum(zeros, ones, nodes);
      return inverse ? std::optional(~*inverse) : std::nullopt;
    }
    for (const CutWindow::Member *divisor : divisors)
      for (const bool inverted : {false, true})
        if (zeros.avoids(divisor->function, inverted) && ones.avoids(divisor->function, !inverted))
          return Signal::ofNode(divisor->node, inverted);
    return std::nullopt;
  }

  std::optional<Signal> findXor(const Function &target) {
    for (const CutWindow::Member *divisor : divisors) {
      const Function rest = target ^ divisor->function;
      if (const std::optional<Signal> other = findChain(rest, ~rest, 0))
        return graph.addXor(Signal::ofNode(divisor->node), *other);
    }
    return std::nullopt;
  }

private:
  std::optional<Signal> findSum(const Function &ones, const Function &zeros, unsigned nodes) {
    SmallVector<Signal, kMaxTermsTried> terms;
    for (const CutWindow::Member *divisor : llvm::reverse(divisors))
      for (const bool inverted : {false, true})
        if (terms.size() < kMaxTermsTried && zeros.avoids(divisor->function, inverted) &&
            !ones.avoids(divisor->function, inverted))
          terms.push_back(Signal::ofNode(divisor->node, inverted));
    for (const Signal term : terms) {
      const Function left = ones & window.functionOf(term.node()).invertedIf(!term.inverted());
      if (nodes == 1) {
        for (const Signal other : terms)
          if (left.avoids(window.functionOf(other.node()), !other.inverted()))
            return graph.addOr(term, other);
      } else if (const std::optional<Signal> rest = findChain(left, zeros, nodes - 1)) {
        return graph.addOr(term, *rest);
      }
    }
    return std::nullopt;
  }

  LogicGraph &graph;
  const CutWindow &window;
  SmallVector<const CutWindow::Member *, 96> divisors;
};

} // namespace

std::optional<Signal> resubstitute(CountedGraph &counted, const CutWindow &window, uint32_t root,
                                   unsigned mostNodes) {
  const Function &ones = window.functionOf(root), zeros = ~ones;
  if (ones.isZero() || zeros.isZero())
    return Signal::constant(zeros.isZero());
  Resubstituter search(counted, window);
  for (unsigned nodes = 0; nodes <= std::min(mostNodes, 2U); ++nodes)
    if (const std::optional<Signal> chain = search.findChain(ones, zeros, nodes))
      return chain;
  return mostNodes >= 3 ? search.findXor(ones) : std::nullopt;
}

} // namespace gatec::aig
