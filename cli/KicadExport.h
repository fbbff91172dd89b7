#pragma once

#include "driver/Bom.h"

namespace gatec {

/// Writes the root sheet to `path` and the others beside it, or one flat sheet to standard output.
void exportSchematic(const BuildRequest &request, StringRef path);
void exportKicadNetlist(const BuildRequest &request, StringRef path);

} // namespace gatec
