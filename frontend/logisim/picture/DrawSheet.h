#pragma once

#include "frontend/logisim/Layout.h"
#include "ir/Picture.h"
#include "ir/portable/Word.h"

namespace gatec::logisim {

/// What each of a layout's bundles carries. It may be empty, and so may any entry.
using BundleValues = ArrayRef<std::optional<Word>>;

/// Draws a sheet, with its wires in Logisim's colours where their values are given.
Picture drawSheet(const Layout &layout, Libraries &libraries, BundleValues values);

/// Rings, numbers and captions those of `marks` that lie on the sheet, and rings their notes.
void drawMarks(const Layout &layout, ArrayRef<Diagnostic> marks, Picture &picture);

} // namespace gatec::logisim
