#pragma once

// Layered graph drawing, after Sugiyama: boxes go in columns, and then slide up and down.

#include "ir/Llvm.h"

namespace gatec::circ {

/// The column of each node, such that all edges but those that close a loop point to the right.
/// `readers` lists where each node's edges go. A node stands next to its readers where it can.
std::vector<unsigned> assignColumns(ArrayRef<std::vector<unsigned>> readers,
                                    function_ref<bool(unsigned)> staysLeft);

struct Block {
  unsigned column = 0;
  int height = 0;
  /// The blocks of a column that have this set stay in order among themselves.
  bool keepsOrder = false;
};

/// A wire between blocks of neighbouring columns, and its distance from the top of each.
struct Link {
  unsigned from = 0;
  int fromY = 0;
  unsigned to = 0;
  int toY = 0;
};

/// The top of each block, from 0 down, so that none overlap and links run nearly level.
std::vector<int> stackBlocks(ArrayRef<Block> blocks, ArrayRef<Link> links);

} // namespace gatec::circ
