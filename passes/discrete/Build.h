#pragma once

#include "ir/Limits.h"
#include "passes/cmos/Map.h"
#include "passes/discrete/Circuit.h"

namespace gatec::discrete {

/// Past this many two-input gates, gatec refuses to build a design from parts.
constexpr uint32_t kMaxBuiltGates = 500'000;

enum class RamStyle : uint8_t { Automatic, Cells, Chip };

struct BuildOptions {
  Family family = Family::Cmos;
  /// The most transistors between an output and a rail.
  unsigned series = 4;
  /// Build each drawn part on its own, as its usual cell.
  bool asDrawn = false;
  /// Subcircuits down to this many levels share no gates with what is around them.
  unsigned keptLevels = 0;
  RamStyle ram = RamStyle::Automatic;
  /// Add an input that puts every flip-flop and latch into its starting state.
  bool addReset = false;
  /// The effort to spend. `care` reads the design's input bits, and has one output bit for all of
  /// the design's or one for each. `technology` is ignored.
  MapOptions search;
};

/// Turns any design into transistors or chips.
Circuit buildCircuit(Design design, const BuildOptions &options = {});

} // namespace gatec::discrete
