#pragma once

#include "backends/sim/EventProgram.h"

namespace gatec {

/// Runs an engine that failed to settle a little further, and names the parts that keep changing.
Diagnostic describeOscillation(const EventProgram &program, EventEngine engine,
                               std::vector<MemoryStore> memories);

} // namespace gatec
