#pragma once

#include "passes/optimize/CountedGraph.h"
#include "passes/optimize/Function.h"

namespace gatec::aig {

/// The logic between one node and a cut behind it, with the truth table of each node in it.
class CutWindow {
public:
  struct Member {
    uint32_t node;
    Function function;
  };

  explicit CutWindow(const CountedGraph &counted) : counted(counted), graph(counted.graph) {}

  /// Moves the cut back from `root` for as long as it fits, preferring paths that meet again.
  void open(uint32_t root, unsigned cutSize);
  /// Adds live nodes that read only members.
  void addSideNodes();

  ArrayRef<Signal> cut() const { return leaves; }
  ArrayRef<Member> members() const { return known; }
  const Function &functionOf(uint32_t node) const { return known[places[node]].function; }

private:
  static constexpr uint32_t kAbsent = ~0U;

  bool contains(uint32_t node) const { return places[node] != kAbsent; }
  void addLeaf(Signal signal);
  void addGate(uint32_t node);

  const CountedGraph &counted;
  const LogicGraph &graph;
  SmallVector<Signal, 12> leaves;
  std::vector<Member> known;
  /// By node: an index into `known`.
  std::vector<uint32_t> places;
};

/// The cheapest way found to compute `root` from live members of its window, in at most
/// `mostNodes` new nodes.
std::optional<Signal> resubstitute(CountedGraph &counted, const CutWindow &window, uint32_t root,
                                   unsigned mostNodes);

} // namespace gatec::aig
