#include "passes/evaluate/Exhaustive.h"

#include "passes/evaluate/Evaluator.h"
#include "passes/evaluate/Patterns.h"

#include <llvm/Support/Parallel.h>

#include <atomic>
#include <cmath>

namespace gatec {
namespace {

constexpr size_t kMostExhaustiveSources = 60;

struct RowPlan {
  /// The source at each bit of the row's number.
  std::vector<unsigned> order;
  double gateRuns = 0;
};

/// Fills the block's number from its lowest bit up, each time with the source that adds the fewest
/// nodes to those that must be evaluated again. The sources left over vary within a block.
RowPlan planFastestOrder(const LogicGraph &graph, Signal condition) {
  // Three-input gates stand for about this many nodes, and a block has its own small cost.
  constexpr double kNodesPerGate = 3, kGatesPerBlock = 20;
  const Bits sources = graph.sources();
  const std::vector<bool> isRead = nodesBehind(graph, condition);
  std::vector<uint64_t> supports(graph.size());
  for (size_t index = 0; index < sources.size(); ++index)
    supports[sources[index].node()] = uint64_t{1} << index;
  std::vector<uint64_t> unplaced;
  for (uint32_t node = 0; node < graph.size(); ++node)
    if (isRead[node] && graph.isAnd(node))
      unplaced.push_back(supports[node] = supports[graph.left(node).node()] |
                                          supports[graph.right(node).node()]);

  RowPlan plan;
  std::vector<unsigned> blockOrder;
  for (unsigned index = 0; index < sources.size(); ++index)
    plan.order.push_back(index);
  double runs = blockCount(sources.size());
  plan.gateRuns = runs * kGatesPerBlock;
  for (; plan.order.size() > kLaneBits; runs /= 2) {
    std::pair<size_t, unsigned> best{SIZE_MAX, 0};
    for (unsigned source : plan.order) {
      size_t readers = 0;
      for (uint64_t support : unplaced)
        readers += support >> source & 1;
      best = std::min(best, {readers, source});
    }
    llvm::erase_if(unplaced, [&](uint64_t support) { return support >> best.second & 1; });
    llvm::erase_value(plan.order, best.second);
    blockOrder.push_back(best.second);
    plan.gateRuns += runs * best.first / kNodesPerGate;
  }
  llvm::append_range(plan.order, blockOrder);
  return plan;
}

std::optional<uint64_t> firstRowIn(Evaluator::Frame &frame, uint64_t begin, uint64_t end) {
  const Lanes &hits = frame.root(0);
  for (uint64_t block = begin; block < end; ++block) {
    frame.runBlock(block);
    uint64_t any = 0;
    for (uint64_t word : hits.words)
      any |= word;
    for (unsigned word = 0; any; ++word)
      if (hits.words[word])
        return block * kLanes + word * 64 + llvm::countTrailingZeros(hits.words[word]);
  }
  return std::nullopt;
}

/// Workers take stretches of blocks in order, so the least row wins whatever their number.
std::optional<uint64_t> firstRow(const Evaluator &evaluator, uint64_t blocks, size_t nodes) {
  constexpr uint64_t kStretch = 256, kNodeRunsWorthThreads = 20'000'000, kNone = UINT64_MAX;
  std::atomic<uint64_t> next = 0, least = kNone;
  auto work = [&](size_t) {
    Evaluator::Frame frame(evaluator);
    for (uint64_t begin = 0; (begin = next.fetch_add(kStretch)) < blocks && begin * kLanes < least;)
      if (const auto row = firstRowIn(frame, begin, std::min(begin + kStretch, blocks)))
        for (uint64_t known = least; *row < known && !least.compare_exchange_weak(known, *row);) {
        }
  };
  if (blocks < kNodeRunsWorthThreads / nodes)
    work(0);
  else
    llvm::parallelFor(0, llvm::parallel::strategy.compute_thread_count(), work);
  return least == kNone ? std::nullopt : std::optional(least.load());
}

} // namespace

double exhaustiveGateRuns(const LogicGraph &graph, Signal condition) {
  return graph.sources().size() > kMostExhaustiveSources
             ? INFINITY
             : planFastestOrder(graph, condition).gateRuns;
}

std::optional<std::vector<bool>> findRow(const LogicGraph &graph, Signal condition,
                                         RowOrder order) {
  const Bits sources = graph.sources();
  std::vector<unsigned> places = planFastestOrder(graph, condition).order;
  if (order == RowOrder::Counting)
    llvm::sort(places);
  Bits inputs;
  for (unsigned source : places)
    inputs.push_back(sources[source]);
  const uint64_t blocks = blockCount(inputs.size());
  const Evaluator evaluator(graph, inputs, condition,
                            {.counting = true, .native = blocks >= Evaluator::kBlocksWorthNative});
  const std::optional<uint64_t> row = firstRow(evaluator, blocks, graph.size());
  if (!row)
    return std::nullopt;
  std::vector<bool> values(sources.size());
  for (size_t bit = 0; bit < places.size(); ++bit)
    values[places[bit]] = *row >> bit & 1;
  return values;
}

} // namespace gatec
