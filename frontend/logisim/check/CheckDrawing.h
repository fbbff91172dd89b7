#pragma once

#include "frontend/logisim/Libraries.h"

namespace gatec::logisim {

/// The mistakes that show on the given sheets, and on those of the circuits that they use. Width
/// mismatches are among them. Refuses any other fault that would stop a sheet from compiling.
std::vector<Diagnostic> checkDrawing(ArrayRef<Sheet> sheets, Libraries &libraries);

} // namespace gatec::logisim
