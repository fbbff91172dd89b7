#pragma once

#include "frontend/kicad/Assembly.h"

namespace gatec::kicad {

/// A port of the board, and what it is attached to.
struct Edge {
  Port port;
  /// For a pin or a display.
  Net net = kGround;
  /// The connector pin, the LED, the segment or the first pole of the switch. Null for a label.
  const Element *element = nullptr;
  /// For an input: the board may drive the net too, so the port rests at x.
  bool isShared = false;
  /// For a switch: it is thrown while the port is 0.
  bool isInverted = false;
};

/// Inputs, then outputs, each in the natural order of their names. The clock is not among them.
std::vector<Edge> findEdges(const Assembly &assembly);

} // namespace gatec::kicad
