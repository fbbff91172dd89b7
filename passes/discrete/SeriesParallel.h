#pragma once

#include "ir/TransistorNetwork.h"

namespace gatec::discrete {

/// Two-ended parts, nested in series and in parallel, that run from one net down to another.
struct Branch {
  enum class Kind : uint8_t { Element, Series, Parallel };
  Net top = kGround;
  Net bottom = kGround;
  /// Whatever number the caller gives an Element.
  uint32_t element = 0;
  Kind kind = Kind::Element;
  /// A series runs from the top down.
  std::vector<Branch> parts;
};

/// Joins branches for as long as it can, and never across `top` or `bottom`. One is left if they
/// form a series-parallel network. It suits a gate's worth of branches, not a board's.
void joinBranches(std::vector<Branch> &branches, Net top, Net bottom);

} // namespace gatec::discrete
