#pragma once

#include "passes/discrete/Circuit.h"

namespace gatec::bom {

/// The size and shape of a circuit's logic.
struct Measures {
  struct Tally {
    /// Gates of a kind, or copies of a subcircuit.
    size_t count = 0;
    size_t transistors = 0;
  };

  size_t nmos = 0;
  size_t pmos = 0;
  size_t bipolar = 0;
  size_t resistors = 0;
  size_t packages = 0;
  size_t joints = 0;
  size_t storedBits = 0;
  /// The most gates that a signal passes between ports and storage cells.
  unsigned depth = 0;
  /// The most gates and cells that one net drives.
  unsigned fanOut = 0;
  std::map<std::string, Tally> byKind;
  /// Over all its copies, with the subcircuits inside it.
  std::map<std::string, Tally> bySubcircuit;

  size_t transistors() const { return nmos + pmos + bipolar; }
};

Measures measure(const discrete::Circuit &circuit);

} // namespace gatec::bom
