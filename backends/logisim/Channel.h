#pragma once

#include "backends/logisim/Frame.h"

namespace gatec::circ {

/// A net's way across the gap between two columns. On each side, no two nets share a row.
struct Crossing {
  int source = 0;
  std::vector<int> sinks;
};

struct RoutedChannel {
  int width = 0;
  /// From x = 0 to x = `width`.
  std::vector<Segment> wires;
};

/// Gives each net an upright track, such that wires of different nets only ever cross.
RoutedChannel routeChannel(ArrayRef<Crossing> crossings);

} // namespace gatec::circ
