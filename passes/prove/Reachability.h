#pragma once

#include "passes/prove/StateMachine.h"

namespace gatec {

/// Visits every reachable state under every input, nearest first, so a sequence found is a
/// shortest one. This settles small machines that encode their states differently, where induction
/// fails.
SequenceResult visitReachableStates(const StateMachine &machine, Budget &budget);

} // namespace gatec
