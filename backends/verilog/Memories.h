#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

/// The cells that use one memory.
struct MemoryUse {
  SmallVector<Value, 2> reads, writes, clears;

  bool isRom() const { return writes.empty() && clears.empty(); }
};

std::vector<MemoryUse> findMemoryUses(const Module &module);

/// Whether a memory is written as a `case`, which costs nothing for its empty words.
bool isCaseRom(const Memory &memory, const MemoryUse &use);

/// Drops the address bits that are always 0, and the empty end of a ROM. No RAM can zero all its
/// words at once, so a clear moves to a new memory of flags that say which words were written
/// since. Returns whether it changed anything.
bool shapeMemories(Module &module);

/// Splits each write into one for each range of bits that its mask enables together. Their masks
/// are constant and their data only as wide as the range, which only the printer understands.
void splitMaskedWrites(Module &module);

} // namespace gatec::verilog
