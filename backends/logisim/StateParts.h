#pragma once

// Registers and memories as Logisim's parts. `in` holds the word of each of a cell's operands.

#include "backends/logisim/Drafter.h"
#include "ir/Netlist.h"

namespace gatec::circ {

/// Refuses a design. `why` goes on from `the Adder "low" at (380,200) `.
[[noreturn]] void refusePart(const Part &part, const std::string &why);

Bits draftRegister(Drafter &drafter, const Cell &cell, ArrayRef<Bits> in);
Bits draftLatch(Drafter &drafter, const Cell &cell, ArrayRef<Bits> in);

/// All that a module does with one memory.
struct MemoryUse {
  struct Read {
    Bits address;
    /// A placeholder.
    Bits data;
  };
  struct Write {
    Trigger trigger;
    std::vector<Bits> in;
  };
  std::vector<Read> reads;
  std::vector<Write> writes;
  std::vector<Bits> clears;
};

void draftMemory(Drafter &drafter, const Memory &memory, const MemoryUse &use, const Part &part);

} // namespace gatec::circ
