#pragma once

#include "passes/recover/Recover.h"

namespace gatec {

/// The suspicions that some input bears out, each with a note that gives that input. `flat` is the
/// design in which their conditions are cells.
std::vector<Diagnostic> confirm(ArrayRef<Suspicion> suspicions, Design flat);

} // namespace gatec
