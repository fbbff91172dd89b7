#pragma once

#include "passes/cmos/MappedLogic.h"
#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// Turns each formula into transistors between nets.
MappedLogic layOutTransistors(const StageNetwork &network);

} // namespace gatec::cmos
