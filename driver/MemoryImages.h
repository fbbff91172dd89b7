#pragma once

#include "ir/Files.h"
#include "ir/Netlist.h"

namespace gatec {

/// Gives memories their contents. Each request is FILE, for every RAM, or LABEL=FILE. As Logisim 2
/// cannot label a ROM, the label "ROM" also names a design's only one. Returns the word width of
/// each memory filled.
std::vector<unsigned> loadMemoryImages(Design &design, ArrayRef<std::string> requests,
                                       const FileSource &files = FileSource());

} // namespace gatec
