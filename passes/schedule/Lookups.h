#pragma once

#include "passes/schedule/StepFunction.h"

namespace gatec {

/// Replaces the logic that depends on a few bits by constants, where trying every value of those
/// bits shows that it never changes. An unused arm of a multiplexer is the usual find.
void foldSmallCones(StepFunction &function);

/// Replaces such logic by table look-ups, where that is quicker.
void tabulateSmallCones(StepFunction &function);

} // namespace gatec
