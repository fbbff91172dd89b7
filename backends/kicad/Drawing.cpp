#include "backends/kicad/Drawing.h"

namespace gatec::schematic {

void Drawing::cover(Point point) {
  least = {std::min(least.x, point.x), std::min(least.y, point.y)};
  most = {std::max(most.x, point.x), std::max(most.y, point.y)};
}

void Drawing::add(Item item) {
  cover(item.at);
  cover(item.at + item.size);
  items.push_back(std::move(item));
}

void Drawing::add(const Drawing &other, Point offset) {
  cover(other.least + offset);
  cover(other.most + offset);
  for (const Item &item : other.items)
    items.emplace_back(item).at = item.at + offset;
}

void Drawing::addWire(Point from, Point to) {
  if (from != to)
    add({.at = from, .size = to - from});
}

void Drawing::addStub(Point from, int side, Net net, const bom::Assembly &assembly) {
  const bool isRail = net <= kSupply;
  const Point end = from + Point{side * (isRail ? 1 : textWidth(assembly.netNames[net]) + 1), 0};
  addWire(from, end);
  if (isRail) {
    add({Item::Kind::Rail, end, net, (net == kSupply) == (side < 0) ? 90 : 270});
    cover(end + Point{7 * side, 0});
  } else {
    add({Item::Kind::Label, end, net, side < 0 ? 0 : 180});
  }
}

Point Shelves::placeOf(const Drawing &next) const {
  return cursor.x && cursor.x + next.size().x > width ? Point{0, whole.most.y + kGap} : cursor;
}

void Shelves::add(const Drawing &next) {
  const Point place = placeOf(next);
  whole.add(next, place - next.least);
  cursor = place + Point{next.size().x + kGap, 0};
}

} // namespace gatec::schematic
