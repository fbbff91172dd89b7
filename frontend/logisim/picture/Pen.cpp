#include "frontend/logisim/picture/Pen.h"

namespace gatec::logisim {

Spot Pen::onSheet(Spot offset) const {
  const Point along = turn(Point{1, 0}, facing), across = turn(Point{0, 1}, facing);
  return {origin.x + offset.x * along.x + offset.y * across.x,
          origin.y + offset.x * along.y + offset.y * across.y};
}

void Pen::path(StringRef steps, ArrayRef<Spot> spots, Ink ink) const {
  Figure &figure = item.figures.emplace_back(Figure{.ink = ink, .steps = steps.str()});
  for (const Spot spot : spots)
    figure.spots.push_back(onSheet(spot));
}

void Pen::lines(ArrayRef<Spot> spots, Ink ink) const {
  path("M" + std::string(spots.size() - 1, 'L'), spots, ink);
}

void Pen::polygon(ArrayRef<Spot> spots, Ink ink) const {
  lines(spots, ink);
  item.figures.back().steps += 'Z';
}

void Pen::box(Spot a, Spot b, Ink ink, double cornerRadius) const {
  item.figures.push_back({Figure::Kind::Box, {onSheet(a), onSheet(b)}, ink, {}, cornerRadius});
}

void Pen::ellipse(Spot centre, Spot radii, Ink ink) const {
  box({centre.x - radii.x, centre.y - radii.y}, {centre.x + radii.x, centre.y + radii.y}, ink);
  item.figures.back().kind = Figure::Kind::Ellipse;
}

void Pen::text(StringRef text, Spot at, Font font) const {
  if (!text.empty())
    item.lettering.push_back({text.str(), onSheet(at), font});
}

} // namespace gatec::logisim
