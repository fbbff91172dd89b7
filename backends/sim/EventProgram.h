#pragma once

#include "backends/sim/portable/Machine.h"
#include "ir/Netlist.h"

namespace gatec {

/// A design in the form that a Machine runs.
struct EventProgram {
  /// Flat, with its cells numbered as the engine's nodes.
  Design design;
  std::vector<uint32_t> code;
  std::vector<MachineSpec::Port> ports;
  std::vector<std::vector<uint64_t>> images;
  std::vector<MachineSpec::Memory> memories;
  /// Points into the above.
  MachineSpec spec{};

  /// Unless `keepAllNets`, drops the logic that reaches no port, memory or loop.
  EventProgram(Design source, bool keepAllNets);
  EventProgram(const EventProgram &) = delete;
  EventProgram &operator=(const EventProgram &) = delete;

  const Module &module() const { return design.top(); }
};

} // namespace gatec
