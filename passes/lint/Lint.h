#pragma once

// Mistakes that show in the netlist, whichever front end made it. Each takes a flattened design,
// and reports a drawn part once however often its circuit is used.

#include "ir/Netlist.h"

namespace gatec {

/// Loops with no flip-flop or tri-state driver in them: "gate-latch" if two of their gates hold
/// each other or a multiplexer holds itself, which is usually meant, and otherwise "feedback-loop".
std::vector<Diagnostic> findFeedback(const Design &flat);

/// "gated-clock": logic, other than inverters and buffers, that makes the clock of some state,
/// where a Clock part runs through it or a stored value can make it glitch.
std::vector<Diagnostic> findGatedClocks(const Design &flat);

/// "contention": two drivers of one net that are sure to be on together whenever one of them is.
std::vector<Diagnostic> findContention(const Design &flat);

} // namespace gatec
