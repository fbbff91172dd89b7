#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// A cell of a flat module that has kept one value for as long as it was watched.
struct QuietNet {
  Value cell;
  Word word;
};

/// What a cell did while it was watched.
struct NetHistory {
  uint32_t changes = 0;
  Word last;
};

/// The quiet cells that look like staying so, and are worth taking for constants.
std::vector<QuietNet> chooseQuietNets(const Module &flat, ArrayRef<NetHistory> histories);

/// Turns the nets into constants, keeping every cell's number. Returns an alarm for each: a new
/// Register that would store a 1 if the net ever changed, however briefly.
std::vector<Value> holdQuietNets(Module &flat, ArrayRef<QuietNet> nets);

} // namespace gatec
