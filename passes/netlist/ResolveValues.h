#pragma once

#include "ir/Netlist.h"

namespace gatec {

struct ResolveOptions {
  /// Keep Delay cells, for timing. The x with which they start is dropped all the same.
  bool keepDelays = false;
  /// Allow for x and E going round a loop of gates, as they do until it is first set. Otherwise a
  /// loop is taken to start defined.
  bool undefinedLoops = false;
  /// Give the top module's outputs these rails, where they are not always 0.
  bool showUndefined = true;
  bool showFloating = true;
  /// Keep named nets even where no output depends on them.
  bool keepNamedNets = false;
  /// Tell a clock's step from x or E to 1 from a real edge, which takes a Previous cell.
  bool strictEdges = true;
  /// Turn a shared bus into a chain of multiplexers, not into AND and OR gates.
  bool busesAsMuxes = true;
  /// Where a stored word has a rail, allow for all of its bits, as the word may be set from
  /// outside.
  bool wholeRails = false;
};

/// Rewrites a design, flat or not, into two-valued logic: a four-valued net becomes up to three
/// rails, and a rail that is always 0 or that nothing reads is never left behind. Constants are
/// folded, equal cells merged and dead ones removed. Wire cells remain only inside loops; their
/// names move to the cells that drive them.
///
/// Inputs of the top module are taken to be 0 or 1. Every port keeps its number and carries the
/// Data rail. Ports for other rails follow them.
Design resolveValues(Design design, const ResolveOptions &options = {});

/// Folds, merges and prunes a design that resolveValues() made, after a later pass has changed it.
Design simplify(Design design, bool keepNamedNets = false);

} // namespace gatec
