#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Makes each short loop of gates behave as it does on a board, where a latch powers up at 0 or 1
/// and a brief pulse dies away. Left alone, the loop would start as x for good, and carry a pulse
/// round for ever. So all its delay is gathered in one unit at one net, which starts at 0.
void settleLatches(Module &flat);

} // namespace gatec
