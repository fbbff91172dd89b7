#pragma once

#include "passes/discrete/GateNetwork.h"

namespace gatec::discrete {

/// The stages of a flip-flop or latch.
struct StorageCell {
  std::vector<Gate> stages;
  /// Parts of the stages' formulas that may share their transistors, if next to the rail: whenever
  /// such a part is off, all the stages that hold it give the same value.
  std::vector<SwitchFormula> sharedDown;
  std::vector<SwitchFormula> sharedUp;
};

/// Adds the cell's inner nets to `shell`.
StorageCell expandStorageCell(const Gate &cell, Family family, TransistorNetwork &shell);

} // namespace gatec::discrete
