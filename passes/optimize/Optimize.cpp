#include "passes/optimize/Optimize.h"

#include "passes/optimize/Passes.h"

namespace gatec {

std::vector<uint32_t> aig::countReaders(const LogicGraph &graph) {
  std::vector<uint32_t> readers(graph.size());
  for (const Signal sink : graph.sinks())
    ++readers[sink.node()];
  for (uint32_t node = graph.size(); node-- > 0;)
    if (graph.isAnd(node) && readers[node] != 0)
      for (const Signal operand : {graph.left(node), graph.right(node)})
        ++readers[operand.node()];
  return readers;
}

LogicGraph optimize(const LogicGraph &graph, unsigned rounds) {
  LogicGraph best = graph.withoutDeadNodes();
  for (unsigned round = 0; round < rounds; ++round) {
    LogicGraph next = aig::rewrite(best, {.cutSize = 4, .sideways = round != 0});
    next = aig::balance(next);
    next = aig::rewrite(next, {.cutSize = 8});
    if (round != 0)
      next = aig::rewrite(next, {.cutSize = 6, .sideways = true});
    const bool gainedLittle = next.andCount() >= best.andCount() - best.andCount() / 200;
    if (next.andCount() <= best.andCount())
      best = std::move(next);
    if (gainedLittle && round != 0)
      break;
  }
  return best;
}

} // namespace gatec
