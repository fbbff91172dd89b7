#pragma once

#include "frontend/logisim/assembler/InstructionSet.h"
#include "ir/Diagnostic.h"

#include <map>

namespace gatec::logisim {

/// Instructions by their byte address.
using AssembledProgram = std::map<uint32_t, uint32_t>;

/// Assembles the listing of a program ROM at `place`. A line holds any of a label, an instruction
/// and a comment after #. ".text ADDRESS" moves on to that address.
AssembledProgram assemble(StringRef listing, const InstructionSet &set, const Place &place);

} // namespace gatec::logisim
