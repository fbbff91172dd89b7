#pragma once

#include "ir/Netlist.h"

namespace gatec {

struct MemoryShape {
  unsigned addressWidth = 0;
  unsigned dataWidth = 0;
};

/// Reads an image file: Logisim's `v2.0 raw` and `v3.0 hex` forms, the `addr/data:` text inside a
/// .circ, or, for a file with none of those headers whose name ends in .bin, .rom or .img, raw
/// bytes (whole bytes a word, lowest first). High bits that do not fit a word are dropped. A word
/// other than 0 past the memory's end is refused. `place` gives the file, or the drawn part.
MemoryImage readMemoryImage(StringRef bytes, MemoryShape shape, const Place &place);

/// Reads the `contents` attribute of a ROM or RAM. As in Logisim, words past the end are dropped.
MemoryImage readMemoryContents(StringRef text, MemoryShape shape, const Place &place);

} // namespace gatec
