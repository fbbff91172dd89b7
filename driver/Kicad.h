#pragma once

#include "driver/Load.h"
#include "frontend/kicad/Board.h"
#include "frontend/kicad/PartsFile.h"

namespace gatec {

/// Empty if the source names none.
kicad::PartsFile loadPartsFile(const DesignSource &source);

/// The components and nets of a KiCad design. Refuses any other kind of design.
kicad::Board loadBoard(const DesignSource &source);

/// The transistors, resistors and diodes of a board as they are drawn, with its connector pins as
/// ports. It needs no parts file, whatever else is on the board.
TransistorNetwork drawnTransistors(const kicad::Board &board, const DesignSource &source);

/// The logic of a KiCad design, with a module for each kind of sheet.
Design loadKicadDesign(const DesignSource &source);

/// The drawing mistakes in a KiCad design. It needs no parts file.
std::vector<Diagnostic> checkKicadDesign(const DesignSource &source);

} // namespace gatec
