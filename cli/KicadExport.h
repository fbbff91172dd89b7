#pragma once

#include "driver/Bom.h"
#include "driver/Disk.h"

namespace gatec {

/// Writes the root sheet to `path` and the others beside it, or one flat sheet to standard output.
void exportSchematic(const BuildRequest &request, StringRef path, Disk &disk);
void exportKicadNetlist(const BuildRequest &request, StringRef path, Disk &disk);

} // namespace gatec
