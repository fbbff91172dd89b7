#pragma once

#include "frontend/kicad/Lowering.h"

namespace gatec::kicad {

/// The mistakes that show in the wiring alone: floating gates and inputs, outputs in contention,
/// and chips without power.
std::vector<Diagnostic> inspectWiring(const Lowering &lowering);

} // namespace gatec::kicad
