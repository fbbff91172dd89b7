#include "frontend/logisim/picture/PartView.h"

namespace gatec::logisim {

PartView::PartView(const Layout &layout, unsigned part, BundleValues values, Picture::Item &item)
    : Settings(layout.sheet, layout.sheet.circuit->components[part]), layout(layout),
      kind(component.name), bounds(layout.parts[part].bounds), ports(layout.portsOf(part)),
      values(values), pen{item, component.location, layout.parts[part].facing}, sheetPen{item} {}

Facing PartView::edgeOf(const PartPort &port) const {
  const Point far = bounds.bottomRight() - port.point, near = port.point - bounds.topLeft();
  const int distances[] = {far.x, near.y + 1, near.x, far.y + 1};
  return static_cast<Facing>(std::min_element(distances, distances + 4) - distances);
}

void PartView::nameBeside(const PartPort &port, StringRef name, Font font, double inset) const {
  const Facing edge = edgeOf(port);
  font.upright &= isVertical(edge);
  const bool isCentred = isVertical(edge) && !font.upright;
  font.align = isCentred                                       ? Align::Middle
               : edge == Facing::West || edge == Facing::South ? Align::Start
                                                               : Align::End;
  Pen{pen.item, port.point, edge}.text(name, {-inset - (isCentred ? font.size / 3 : 0), 0}, font);
}

Font PartView::font(StringRef attribute) const {
  const StringRef setting =
      text(attribute, version().isEvolution() ? "SansSerif bold 16" : "SansSerif plain 12");
  unsigned size = 0;
  if (setting.rsplit(' ').second.getAsInteger(10, size) || size > 500)
    size = 12;
  return {.size = static_cast<double>(size),
          .bold = setting.contains(" bold"),
          .monospaced = setting.startswith("Monospaced")};
}

Colour colourOfWire(std::optional<Word> value, unsigned width) {
  constexpr Colour kLow = 0xff006400, kHigh = 0xff00d200, kFloating = 0xff2828ff,
                   kError = 0xffc00000;
  if (!value)
    return kBlack;
  if (value->undefined & ~value->floating)
    return kError;
  if (value->floating == lowMask(width))
    return kFloating;
  return width > 1 ? kBlack : value->value ? kHigh : kLow;
}

Colour parseColour(StringRef text, Colour otherwise) {
  Colour colour = 0;
  const bool isHex = text.consume_front("#") && !text.take_front(6).getAsInteger(16, colour);
  return isHex ? colour | kBlack : text == "none" ? 0 : otherwise;
}

} // namespace gatec::logisim
