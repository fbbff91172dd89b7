#pragma once

#include "passes/schedule/StepFunction.h"

namespace gatec {

/// Turns a choice among many slots into one indexed read, and many commits of one value under a
/// decoder into one indexed store. The slot `spareSlot` always holds 0, and the next may be
/// overwritten.
void indexRegisterFiles(StepFunction &function, unsigned spareSlot);

} // namespace gatec
