#pragma once

#include "passes/discrete/Circuit.h"

namespace gatec::discrete {

/// Sorts the transistors of a schematic into gates, without changing any. `groupOf` says where a
/// device is drawn.
Circuit describeDrawnDevices(TransistorNetwork network,
                             function_ref<Group(const Device &)> groupOf);

} // namespace gatec::discrete
