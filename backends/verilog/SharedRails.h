#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Leaves unread each rail port that is constant, or that says what another does, as the enables of
/// eight one-bit outputs do. Returns whether it changed anything; simplify() then drops the ports.
bool shareRailPorts(Design &design);

} // namespace gatec::verilog
