#pragma once

// Cornell's parts that know an instruction set.

#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

/// Gives a nop outside the program, and E at an address that is undefined or not a word's.
void lowerProgramRom(PartBuilder &part);
/// An instruction that it does not know leaves rs2, the immediate and the ALU's code as they were.
void lowerDecodeBox(PartBuilder &part);

} // namespace gatec::logisim
