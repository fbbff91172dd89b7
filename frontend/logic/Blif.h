#pragma once

#include "frontend/PartialDesign.h"

namespace gatec {

/// Reads the model named `top`, or the first one. Its ports are one bit wide, inputs first, in the
/// file's order. Latches with no control run on the clock, and `.exdc` gives the care set.
PartialDesign readBlif(StringRef text, StringRef path, StringRef top = {});

} // namespace gatec
