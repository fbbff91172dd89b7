#pragma once

// An always block wakes on edges alone, while a register's clear and load act for as long as they
// are 1. These passes bring registers into the forms where that comes to the same thing.

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Leaves each register at most a clear and a load of a constant, which are never 1 together.
/// Returns whether it changed anything.
bool shapeRegisters(Module &module);

/// Gives a register that has no clock its preset or its clear as one. This comes after
/// guardPowerUp(), as a control does act at power-up and a clock does not.
void clockUnclockedRegisters(Module &module);

} // namespace gatec::verilog
