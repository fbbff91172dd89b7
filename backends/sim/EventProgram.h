#pragma once

#include "backends/sim/portable/EventEngine.h"
#include "ir/Netlist.h"

namespace gatec {

/// A design in the form that EventEngine runs.
struct EventProgram {
  /// Flat, with its cells numbered as the engine's nodes.
  Design design;
  std::vector<uint32_t> code;
  uint32_t stepLimit = 0;

  /// Unless `keepAllNets`, drops the logic that reaches no port, memory or loop.
  EventProgram(Design source, bool keepAllNets);

  const Module &module() const { return design.top(); }
  /// The engine points into `code`.
  EventEngine makeEngine() const {
    return {code.data(), static_cast<uint32_t>(module().cells.size()), stepLimit};
  }
  /// Each filled with its image.
  std::vector<MemoryStore> makeMemories() const;
  void fillMemories(MutableArrayRef<MemoryStore> memories) const;
};

} // namespace gatec
