#pragma once

#include "backends/logisim/Diagram.h"

namespace gatec::circ {

constexpr int kGrid = 10;

struct Segment {
  Point from;
  Point to;
};

/// A part with room around it, and a lead from each port to its left or right edge. So the rest of
/// the layout sees only boxes with ports on two sides. Offsets count from the top left corner.
struct Frame {
  struct Exit {
    int y = 0;
    bool onRight = false;
  };
  struct Tunnel {
    unsigned connection = 0;
    Point at;
  };

  Point size;
  Point location;
  /// One for each connection.
  std::vector<Exit> exits;
  std::vector<Segment> leads;
  std::vector<Tunnel> tunnels;
};

/// What a port's lead ends in.
struct Ending {
  enum { Wire, Stub, Tunnel } kind = Wire;
  /// The length of the tunnel's label.
  size_t letters = 0;
};

/// Roughly, in Logisim's default font, and rounded up to the grid.
int textWidth(size_t letters);

/// `endings` has one entry for each of the element's connections.
Frame makeFrame(const Element &element, const Outline &outline, ArrayRef<Ending> endings);

} // namespace gatec::circ
