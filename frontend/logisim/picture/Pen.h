#pragma once

#include "frontend/logisim/Geometry.h"
#include "ir/Picture.h"

namespace gatec::logisim {

constexpr Colour kGrey = 0xff808080;
constexpr Ink kThinInk{kBlack, 1};

inline Spot spotOf(Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y)};
}
inline Spot centreOf(Bounds box) { return {box.x + box.width / 2.0, box.y + box.height / 2.0}; }

/// Adds to one item of a picture. It takes spots as offsets from `origin` of something that faces
/// east, and turns them to `facing`. Lettering stays level.
struct Pen {
  Picture::Item &item;
  Point origin;
  Facing facing = Facing::East;

  Spot onSheet(Spot offset) const;
  Spot offsetOf(Point point) const { return spotOf(turn(point - origin, Facing::East, facing)); }

  void path(StringRef steps, ArrayRef<Spot> spots, Ink ink = {}) const;
  void lines(ArrayRef<Spot> spots, Ink ink = {}) const;
  void polygon(ArrayRef<Spot> spots, Ink ink = {}) const;
  void box(Spot a, Spot b, Ink ink = {}, double cornerRadius = 0) const;
  void box(Bounds bounds, Ink ink = {}, double cornerRadius = 0) const {
    box(spotOf(bounds.topLeft()), spotOf(bounds.bottomRight()), ink, cornerRadius);
  }
  void ellipse(Spot centre, Spot radii, Ink ink = {}) const;
  void circle(Spot centre, double radius, Ink ink = {}) const {
    ellipse(centre, {radius, radius}, ink);
  }
  void text(StringRef text, Spot at, Font font = {}) const;
};

} // namespace gatec::logisim
