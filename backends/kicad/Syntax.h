#pragma once

// The atoms of KiCad's files.

#include "ir/Diagnostic.h"

namespace gatec::schematic {

std::string quote(StringRef text);
/// A position on the grid, in millimetres: "2.54 -1.27".
std::string millimetres(Point point);
/// A well-formed identifier, the same on every run for the same arguments.
std::string uuidOf(StringRef design, uint64_t number);
/// `more` is such as "(justify left)".
std::string textEffects(StringRef more = {});

} // namespace gatec::schematic
