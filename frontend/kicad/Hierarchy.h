#pragma once

#include "frontend/kicad/Board.h"

namespace gatec::kicad {

/// Walks every placement of every sheet below a root, and joins their nets as KiCad does.
Board readHierarchy(StringRef rootPath, const FileSource &files);

} // namespace gatec::kicad
