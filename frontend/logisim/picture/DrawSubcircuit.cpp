#include "frontend/logisim/Appearance.h"
#include "frontend/logisim/picture/PartView.h"

namespace gatec::logisim {
namespace {

Ink inkOf(const Shape &shape) {
  auto colour = [&](StringRef name, Colour otherwise) {
    const double opacity = std::clamp(coordinate(shape, (name + "-opacity").str(), 1), 0.0, 1.0);
    return parseColour(shape.attributes.get(name), otherwise) &
           (static_cast<Colour>(opacity * 255) << 24 | 0xffffff);
  };
  const bool isOpen = shape.tag == "polyline" || shape.tag == "line" || shape.tag == "path";
  return {colour("stroke", 0), coordinate(shape, "stroke-width", 1),
          isOpen ? 0 : colour("fill", kBlack)};
}

void drawCustomShape(const Pen &pen, const Shape &shape, Point anchor) {
  auto spot = [&](StringRef x, StringRef y) {
    return Spot{coordinate(shape, x) - anchor.x, coordinate(shape, y) - anchor.y};
  };
  const Ink ink = inkOf(shape);
  const Spot corner = spot("x", "y");
  if (shape.tag == "rect") {
    pen.box(corner, {corner.x + coordinate(shape, "width"), corner.y + coordinate(shape, "height")},
            ink, coordinate(shape, "rx"));
  } else if (shape.tag == "ellipse") {
    pen.ellipse(spot("cx", "cy"), {coordinate(shape, "rx"), coordinate(shape, "ry")}, ink);
  } else if (shape.tag == "text") {
    const StringRef side = shape.attributes.get("text-anchor");
    Font font{coordinate(shape, "font-size", 12),
              side == "middle" ? Align::Middle
              : side == "end"  ? Align::End
                               : Align::Start,
              ink.fill,
              shape.attributes.get("font-weight") == "bold",
              shape.attributes.get("font-family").contains("Courier"),
              isVertical(pen.facing)};
    if (pen.facing == Facing::West || pen.facing == Facing::South)
      font.align = static_cast<Align>(2 - static_cast<int>(font.align));
    const bool isCentred = shape.attributes.get("dominant-baseline") == "central";
    pen.text(shape.text, {corner.x, corner.y - (isCentred ? 0 : 0.35 * font.size)}, font);
  } else {
    SmallVector<Spot> spots;
    for (const Point point : outlineOf(shape))
      spots.push_back(spotOf(point - anchor));
    if (shape.tag == "path" && spots.size() == 3)
      pen.path("MQ", spots, ink);
    else if (shape.tag == "polygon" && !spots.empty())
      pen.polygon(spots, ink);
    else if (spots.size() > 1)
      pen.lines(spots, ink);
  }
}

/// The box of Logisim-evolution and of Holy Cross, with the names of the circuit and its pins.
void drawNamedBox(const PartView &part, const Pen &pen, const Appearance &appearance) {
  const bool hasBand = appearance.style == Appearance::Style::Evolution;
  const int stub = hasBand ? 10 : 0;
  const Bounds box{appearance.bounds.x + stub, appearance.bounds.y,
                   appearance.bounds.width - 2 * stub, appearance.bounds.height};
  const Bounds band{box.x, hasBand ? box.y + box.height - 20 : box.y, box.width, 20};
  pen.box(box);
  if (hasBand)
    pen.box(band, {0, 0, kBlack});
  pen.text(part.kind, centreOf(band),
           {.size = 13,
            .colour = hasBand ? kWhite : kBlack,
            .bold = true,
            .monospaced = hasBand,
            .upright = isVertical(pen.facing)});
  for (const PartPort &port : part.ports) {
    const Spot at = pen.offsetOf(port.point);
    pen.lines({at, {at.x + (port.role == PortRole::Input ? stub : -stub), at.y}},
              {kBlack, port.width > 1 ? 4.0 : 2.0});
    part.nameBeside(port, port.name.text,
                    {.size = hasBand ? 12.0 : 10.0,
                     .colour = 0xff404040,
                     .monospaced = hasBand,
                     .upright = true},
                    stub + 5);
  }
}

} // namespace

void drawSubcircuit(const PartView &part, const Circuit &circuit, const Appearance &appearance) {
  const auto quarterTurns =
      (static_cast<int>(part.pen.facing) - static_cast<int>(appearance.facing)) & 3;
  const Pen pen{part.pen.item, part.pen.origin, static_cast<Facing>(quarterTurns)};
  StringRef sharedLabel = circuit.attributes.get("clabel");
  if (appearance.style == Appearance::Style::Custom) {
    for (const Shape &shape : circuit.appearance)
      drawCustomShape(pen, shape, appearance.anchor);
  } else if (appearance.style == Appearance::Style::Classic) {
    const Spot notch{centreOf(appearance.bounds).x, appearance.bounds.y + 1.0};
    pen.path("MQ", {{notch.x - 4, notch.y}, {notch.x, notch.y + 10}, {notch.x + 4, notch.y}},
             {kGrey});
    pen.box(appearance.bounds);
    // Logisim leaves this box blank, but a picture cannot be clicked to find out what it is.
    if (sharedLabel.empty() && part.component.label().empty())
      part.sheetPen.text(part.kind, {centreOf(part.bounds).x, part.bounds.y - 7.0},
                         {.size = 9, .colour = kGrey});
  } else {
    drawNamedBox(part, pen, appearance);
  }
  part.sheetPen.text(sharedLabel, centreOf(part.bounds), {.size = 11});
}

} // namespace gatec::logisim
