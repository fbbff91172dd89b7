#pragma once

#include "ir/portable/Word.h"

namespace gatec {

/// Everything that is fixed about a circuit. The arrays must outlive any Machine made from it.
struct MachineSpec {
  struct Port {
    const char *name;
    unsigned width;
    bool isInput;
    uint32_t node;
    Word rest;
  };
  struct Memory {
    const char *name;
    unsigned addressWidth;
    unsigned dataWidth;
    /// Runs of an address, a count, and that many words. A count of 0 ends it.
    const uint64_t *image;
  };

  const Port *ports;
  unsigned portCount;
  /// `portCount` if there is none.
  unsigned clockPort;
  const Memory *memories;
  unsigned memoryCount;
  /// As EventEngine takes them.
  const uint32_t *code;
  uint32_t nodeCount;
  uint32_t stepLimit;
};

} // namespace gatec
