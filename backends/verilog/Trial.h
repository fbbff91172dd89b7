#pragma once

// Runs a design twice over, with its delays and without, to see where they matter.

#include "ir/Netlist.h"

namespace gatec::verilog {

class Trial {
public:
  explicit Trial(Design flat);

  /// The design in two values and without delays, with all its state kept.
  const Design &settled() const { return instant; }

  /// The first part that behaves otherwise without delays in a seeded random walk; or the design as
  /// a whole, if it settles only with them. A brief walk is enough where no race is in sight.
  std::optional<PartId> findRace(bool brief) const;

private:
  Design shown, instant;
  /// The ports from here on flip at each edge that sets some state off.
  size_t firstParity;
};

/// While the drawing powers up, x on a control may open a latch or clock a register, which no
/// Verilog can follow. Such state is given the value that it then holds as its first.
void adoptPowerUpValues(Design &design);

} // namespace gatec::verilog
