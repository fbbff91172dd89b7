#pragma once

#include "frontend/logisim/Geometry.h"
#include "frontend/logisim/Project.h"

namespace gatec::logisim {

/// How a circuit looks as a part of another. Offsets count from the anchor, which lies at the
/// part's location.
struct Appearance {
  enum class Style { Custom, Classic, Evolution, HolyCross };

  struct Pin {
    /// An index into `Circuit::components`.
    unsigned component = 0;
    unsigned width = 1;
    bool isOutput = false;
    /// An input that nothing touches is given 0, or else x.
    bool isZeroWhenUnwired = false;
    /// Absent if the pin cannot be reached from outside.
    std::optional<Point> offset;
  };

  Style style = Style::Classic;
  /// The way that it faces as drawn.
  Facing facing = Facing::East;
  /// In the coordinates of a custom appearance's shapes.
  Point anchor;
  Bounds bounds;
  /// In Logisim's order: by y, then x.
  std::vector<Pin> pins;
};

Appearance appearanceOf(Sheet sheet);

/// A number among the attributes of a shape.
double coordinate(const Shape &shape, StringRef name, double otherwise = 0);
/// Points whose bounding box holds the shape.
SmallVector<Point> outlineOf(const Shape &shape);

} // namespace gatec::logisim
