#pragma once

#include "ir/Diagnostic.h"

namespace gatec::logisim {

/// In the order of quarter turns to the left.
enum class Facing : uint8_t { East, North, West, South };

inline std::optional<Facing> parseFacing(StringRef text) {
  const StringRef names[] = {"east", "north", "west", "south"};
  const StringRef *found = llvm::find(names, text);
  return found == std::end(names) ? std::nullopt : std::optional(Facing(found - names));
}

inline bool isVertical(Facing facing) { return facing == Facing::North || facing == Facing::South; }

/// Where an offset of a part drawn facing `from` lies once the part is turned to face `to`.
inline Point turn(Point offset, Facing to, Facing from = Facing::East) {
  switch ((static_cast<int>(to) - static_cast<int>(from)) & 3) {
  case 1: return {offset.y, -offset.x};
  case 2: return {-offset.x, -offset.y};
  case 3: return {-offset.y, offset.x};
  default: return offset;
  }
}

/// Like turn(), for parts whose ports always count from the top or from the left.
inline Point aim(Point offset, Facing to) {
  const int along = to == Facing::West || to == Facing::North ? -offset.x : offset.x;
  return isVertical(to) ? Point{offset.y, along} : Point{along, offset.y};
}

struct Bounds {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  static Bounds between(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x), std::abs(a.y - b.y)};
  }
  Point topLeft() const { return {x, y}; }
  Point bottomRight() const { return {x + width, y + height}; }
  Bounds operator+(Point offset) const { return {x + offset.x, y + offset.y, width, height}; }
  Bounds including(Point point) const {
    return between({std::min(x, point.x), std::min(y, point.y)},
                   {std::max(x + width, point.x), std::max(y + height, point.y)});
  }
};

inline Bounds turn(Bounds box, Facing to, Facing from = Facing::East) {
  return Bounds::between(turn(box.topLeft(), to, from), turn(box.bottomRight(), to, from));
}

inline Bounds aim(Bounds box, Facing to) {
  return Bounds::between(aim(box.topLeft(), to), aim(box.bottomRight(), to));
}

} // namespace gatec::logisim
