#pragma once

#include "backends/sim/Simulator.h"

namespace gatec::test {

/// Drives two simulators with the same random rows, and returns how their outputs first differ, or
/// "". A port that `actual` shows as several rails is put together again. The run ends, with no
/// difference, when both oscillate.
std::string firstDifference(Simulator &expected, Simulator &actual, unsigned seed,
                            unsigned rows = 30);

} // namespace gatec::test
