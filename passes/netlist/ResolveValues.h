#pragma once

#include "ir/Netlist.h"

namespace gatec {

struct ResolveOptions {
  /// Keep Delay cells, and with them the x that fills a circuit at power-up. Otherwise only
  /// settled values are kept, and a loop of gates is taken to start defined.
  bool timed = false;
  /// Give the top module's inputs their other rails. Otherwise they are always 0 or 1.
  bool undefinedInputs = false;
  /// Give the top module's outputs these rails, where they are not always 0.
  bool showUndefined = true;
  bool showFloating = true;
  /// Keep named nets even where no output depends on them.
  bool keepNamedNets = false;
  /// Tell a clock's step from x or E to 1 from a real edge, which takes a Previous cell.
  bool strictEdges = true;
};

/// Rewrites a design, flat or not, into two-valued logic: a four-valued net becomes up to three
/// rails, and a rail that is always 0 or that nothing reads is never left behind. Constants are
/// folded, equal cells merged and dead ones removed. Wire cells remain only inside loops; their
/// names move to the cells that drive them.
///
/// Every port keeps its number and carries the Data rail. Ports for other rails follow them.
Design resolveValues(Design design, const ResolveOptions &options = {});

} // namespace gatec
