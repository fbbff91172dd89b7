#pragma once

#include "passes/discrete/Circuit.h"

namespace gatec::discrete {

/// Sorts the transistors of a schematic into gates, without changing any. `groupOf` says where a
/// device is drawn.
Circuit describeDrawnDevices(TransistorNetwork network, std::vector<Group> groups,
                             function_ref<unsigned(const Device &)> groupOf);

} // namespace gatec::discrete
