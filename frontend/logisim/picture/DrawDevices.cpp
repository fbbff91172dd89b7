// Lamps, digits and buttons.

#include "frontend/chips/Unit.h"
#include "frontend/logisim/picture/PartView.h"

namespace gatec::logisim {
namespace {

constexpr Colour kLitColour = 0xfff00000, kUnlitColour = 0xffdcdcdc;

bool isLit(const PartView &part, const PartPort &port) {
  const std::optional<Word> value = part.valueAt(port);
  return value && *value == Word{part.text("active") != "false"};
}

/// Segment a is bit 0.
unsigned litSegments(const PartView &part) {
  if (part.kind == "Hex Digit Display") {
    const std::optional<Word> digit = part.valueAt(part.ports.front());
    return digit && !digit->undefined ? chips::kHexadecimalFont[digit->value % 16] : 0;
  }
  unsigned lit = 0;
  for (const auto &port : llvm::enumerate(part.ports))
    lit |= unsigned{isLit(part, port.value())} << port.index();
  return lit;
}

void drawDigit(const PartView &part) {
  constexpr Spot kSegments[8][2] = {
      {{12, 10}, {26, 10}}, {{29, 14}, {29, 26}}, {{29, 34}, {29, 46}}, {{12, 50}, {26, 50}},
      {{9, 34}, {9, 46}},   {{9, 14}, {9, 26}},   {{12, 30}, {26, 30}}, {{35, 51}, {35.1, 51}}};
  part.sheetPen.box(part.bounds, kThinInk);
  const Pen pen{part.pen.item, part.bounds.topLeft()};
  const unsigned lit = litSegments(part);
  for (unsigned segment = 0; segment < 8; ++segment)
    pen.lines(kSegments[segment], {lit >> segment & 1 ? kLitColour : kUnlitColour, 4});
}

} // namespace

bool drawDevice(const PartView &part) {
  if (part.kind == "LED") {
    const Colour on = parseColour(part.text("color"), kLitColour);
    part.sheetPen.circle(centreOf(part.bounds), 9,
                         {kBlack, 2, isLit(part, part.ports[0]) ? on : kUnlitColour});
  } else if (part.kind == "Button") {
    part.sheetPen.box(part.bounds, {kBlack, 1, 0xffb0b0b0});
    part.sheetPen.box({part.bounds.x, part.bounds.y, 17, 17},
                      {kBlack, 1, parseColour(part.text("color"), kWhite)});
  } else if (part.kind == "7-Segment Display" || part.kind == "Hex Digit Display") {
    drawDigit(part);
  } else {
    return false;
  }
  return true;
}

} // namespace gatec::logisim
