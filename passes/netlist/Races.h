#pragma once

// How changes reach the state of a flat, two-valued module that keeps its delays.

#include "ir/Netlist.h"

namespace gatec {

/// Which edge of which net sets some state off, and how long after.
struct ClockSource {
  Value source;
  bool falling;
  uint64_t lag = 0;
};

/// Follows a clock, a clear or an enable back through wires, delays and inverters.
ClockSource clockSourceOf(const Module &flat, Value control, Trigger trigger = Trigger::Rising);

struct Race {
  PartId part;
  /// "has data that may race its clock"
  const char *fault;
};

/// The first state that may take another value with delays than without. It takes clocks, resets
/// and latch enables to change one input at a time, and never together with data. It errs on the
/// side of doubt.
std::optional<Race> findPossibleRace(const Module &timed);

} // namespace gatec
