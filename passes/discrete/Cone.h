#pragma once

#include "ir/LogicGraph.h"

namespace gatec::discrete {

/// The logic behind some signals. Making one takes time for its own size, not for the graph's.
struct Cone {
  /// It ends at sources, and at the nodes for which `isLeaf` holds.
  Cone(const LogicGraph &graph, ArrayRef<Signal> roots,
       function_ref<bool(uint32_t)> isLeaf = nullptr);

  /// A graph of its own, with one input bit for each of `inputs` and one output bit for each of
  /// `roots`. `inputs` holds each leaf, in either polarity.
  LogicGraph extract(const LogicGraph &graph, const Bits &inputs, const Bits &roots) const;

  /// Both in the graph's order.
  std::vector<uint32_t> leaves;
  std::vector<uint32_t> gates;
};

} // namespace gatec::discrete
