#pragma once

#include "driver/Load.h"
#include "frontend/kicad/Board.h"

namespace gatec {

/// The components and nets of a KiCad design. Refuses any other kind of design.
kicad::Board loadBoard(const DesignSource &source);

} // namespace gatec
