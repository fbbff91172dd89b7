#pragma once

#include "tests/support/Sketch.h"

namespace gatec::test {

/// Runs rows such as "01x 1 | 0E" in order, and checks each. Values are binary with x and E. Before
/// the bar they go to the inputs i0, i1 and so on, and "tick" ticks once; after it they are those
/// of o0, o1 and so on.
void checkRows(const DesignSource &source, ArrayRef<StringRef> rows);

/// The same for one part alone. `ports` gives the offsets of its inputs, a bar, and those of its
/// outputs, as in "-40,-10 -40,10 | 0,0". The first row gives their widths.
void checkPart(StringRef release, StringRef name, StringRef settings, StringRef ports,
               ArrayRef<StringRef> rows);

} // namespace gatec::test
