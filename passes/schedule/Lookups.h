#pragma once

#include "passes/schedule/StepFunction.h"

namespace gatec {

/// Replaces logic by table look-ups where that is quicker: decoders and other small cones, the
/// multiplexers that read a register file, and the enables that write one. The slot `spareSlots`
/// always holds 0, and the next may be overwritten.
StepFunction useLookups(StepFunction function, unsigned spareSlots);

} // namespace gatec
