#pragma once

#include "backends/logisim/Frame.h"

namespace gatec::circ {

struct PlacedElement {
  Element element;
  Point location;
};

struct Drawing {
  /// The diagram's elements in their order, and then the tunnels.
  std::vector<PlacedElement> parts;
  std::vector<Segment> wires;
};

/// Lays a sheet out with its signals running from left to right. Near neighbours are joined by
/// wires, and the rest by tunnels.
Drawing arrange(const Diagram &diagram, const Measure &measure);

} // namespace gatec::circ
