#pragma once

#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

constexpr unsigned kMemoryDelay = 10;
/// In the original Logisim.
constexpr Bounds kMemoryBody{-140, -40, 140, 80};

/// The words of a RAM or ROM part, with what it saved in the file.
struct MemoryArray {
  MemoryArray(PartBuilder &part, unsigned usualAddressWidth = 8, unsigned usualWidth = 8);

  /// Never x or E, even at an undefined address.
  Value read(Value address) const { return ops.readMemory(number, ops.assumeDefined(address)); }
  void clearOn(Value clear) const;

  Builder &ops;
  unsigned addressWidth;
  unsigned width;
  unsigned number;
};

/// Older memories leave their output as it was, x at first, while `update` is 0. That is when they
/// are in use but their address is undefined.
Value heldOutput(Builder &ops, Value update, Value driving, Value word);

/// The RAM and ROM of Logisim-evolution and the Holy Cross fork.
void lowerEvolutionRam(PartBuilder &part);
void lowerDualRam(PartBuilder &part);
void lowerEvolutionRom(PartBuilder &part);

} // namespace gatec::logisim
