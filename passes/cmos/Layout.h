#pragma once

#include "passes/cmos/MappedLogic.h"
#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// Lists the nets of the outputs, and which of them are left inverted.
void addSinks(const StageNetwork &network, function_ref<Net(Signal)> netOf, MappedLogic &logic);

/// Turns each formula into transistors between nets.
MappedLogic layOutTransistors(const StageNetwork &network);

class SwitchGraph;
/// The same for a network whose transistors have been edited. In SwitchLayout.cpp.
MappedLogic listTransistors(const SwitchGraph &graph, const StageNetwork &network);

} // namespace gatec::cmos
