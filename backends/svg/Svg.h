#pragma once

#include "ir/Picture.h"

namespace gatec {

/// Writes one `<svg>` element that fits the picture. It has no prolog, script, style sheet or id,
/// so it serves as a file and can stand many times in one HTML page.
void writeSvg(const Picture &picture, raw_ostream &out);

} // namespace gatec
