#pragma once

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// Covers a graph's logic with complex gates of both polarities, for a low
/// cost but without changing its structure.
StageNetwork coverWithStages(const LogicGraph &graph, const Technology &technology,
                             ArrayRef<uint32_t> givenInverses);

} // namespace gatec::cmos
