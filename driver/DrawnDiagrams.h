#pragma once

#include "backends/logisim/Diagram.h"
#include "driver/LogisimFile.h"

namespace gatec {

/// The parts and nets of a file's top circuit and of all that it uses, without their places.
/// `design` is the same circuit as loaded. Absent if Logisim 2.7.1 would give any of the parts
/// another meaning.
std::optional<circ::DiagramSet> drawnDiagrams(LogisimFile &file, const Design &design);

} // namespace gatec
