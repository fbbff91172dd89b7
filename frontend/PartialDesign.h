#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// A design that may leave some results open, as a truth table with don't-cares does.
struct PartialDesign {
  /// Gives some 0 or 1 for an open result.
  Design design;
  /// Has the same ports, and each output bit is 1 where that bit of `design` matters. Absent when
  /// all of them always do.
  std::optional<Design> care;
};

} // namespace gatec
