#pragma once

#include "ir/LogicGraph.h"

namespace gatec::aig {

/// Reference counts for a graph that only grows. A candidate is built for real and priced by the
/// dead nodes that it brings to life; one that loses stays behind, dead.
class CountedGraph {
public:
  explicit CountedGraph(LogicGraph &graph) : graph(graph) { catchUp(); }

  LogicGraph &graph;

  uint32_t references(uint32_t node) const { return node < counts.size() ? counts[node] : 0; }
  bool isLive(uint32_t node) const { return !graph.isAnd(node) || references(node) != 0; }
  /// Nodes that have read `node` and been part of the result at some time.
  ArrayRef<uint32_t> readers(uint32_t node) const { return readerLists[node]; }

  /// These return the number of AND nodes that come to life, or die.
  unsigned hold(Signal signal, uint32_t times = 1) { return adjust(signal, times, false); }
  unsigned release(Signal signal, uint32_t times = 1) { return adjust(signal, -times, false); }
  /// Like `hold`, for a signal that stays in the result.
  void keep(Signal signal, uint32_t times) { adjust(signal, times, true); }
  unsigned price(Signal signal) {
    hold(signal);
    return release(signal);
  }

private:
  void catchUp() {
    counts.resize(graph.size());
    isListed.resize(graph.size());
    readerLists.resize(graph.size());
  }

  unsigned adjust(Signal signal, int32_t change, bool list) {
    if (counts.size() < graph.size())
      catchUp();
    unsigned changed = 0;
    pending.assign({signal.node()});
    for (; !pending.empty(); change = change > 0 ? 1 : -1) {
      const uint32_t node = pending.pop_back_val();
      const bool wasDead = counts[node] == 0;
      counts[node] += change;
      if (!graph.isAnd(node) || (!wasDead && counts[node] != 0))
        continue;
      ++changed;
      for (const Signal operand : {graph.left(node), graph.right(node)}) {
        pending.push_back(operand.node());
        if (list && !isListed[node])
          readerLists[operand.node()].push_back(node);
      }
      isListed[node] |= list;
    }
    return changed;
  }

  std::vector<uint32_t> counts;
  std::vector<uint8_t> isListed;
  std::vector<SmallVector<uint32_t, 2>> readerLists;
  SmallVector<uint32_t, 32> pending;
};

} // namespace gatec::aig
