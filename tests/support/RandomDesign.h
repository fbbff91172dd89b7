#pragma once

#include "ir/Netlist.h"

namespace gatec::test {

struct RandomDesignOptions {
  unsigned cells = 40;
  unsigned maxWidth = 8;
  /// Tri-state drivers, buses, pulls and the cells that inspect x and E.
  bool fourValued = false;
  /// Registers and a RAM, on a clock port.
  bool state = false;
  /// A Delay after each cell; and with state, derived clocks, latches and asynchronous controls.
  bool races = false;
  /// Instances of a random subcircuit.
  bool hierarchy = false;
  /// With state: latches made of gates.
  bool loops = false;
};

/// A verified design. The same seed gives the same design.
Design randomDesign(unsigned seed, const RandomDesignOptions &options = {});

} // namespace gatec::test
