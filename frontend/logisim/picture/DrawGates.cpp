// The shaped gates, with the output at the origin and the inputs to the west.

#include "frontend/logisim/picture/PartView.h"

#include <cmath>

namespace gatec::logisim {
namespace {

void drawBubble(const Pen &pen, double x, double y) {
  pen.circle({x, y}, 4.5, {kBlack, 2, kWhite});
}

/// The inward curve at the back of an OR gate, repeated out to `reach` for the outer inputs.
void drawShield(const Pen &pen, double x, double half, double reach) {
  auto curve = [&](double from, double to) {
    pen.path("MQ", {{x, from}, {x + std::min(half, to - from) / 2, (from + to) / 2}, {x, to}});
  };
  curve(-half, half);
  if (reach > half) {
    curve(-reach, -half);
    curve(half, reach);
  }
}

void drawAndBody(const Pen &pen, double tip, double half, double reach) {
  // A cubic curve with handles this long is a quarter circle to the eye.
  const double handle = 0.5523 * half, middle = tip - half, back = tip - 2 * half;
  pen.path("MLCCLZ", {{back, -half},
                      {middle, -half},
                      {middle + handle, -half},
                      {tip, -handle},
                      {tip, 0},
                      {tip, handle},
                      {middle + handle, half},
                      {middle, half},
                      {back, half}});
  pen.lines({{back, -reach}, {back, reach}});
}

void drawManyInputGate(const PartView &part, StringRef name) {
  const Pen &pen = part.pen;
  const bool inverts = name == "NAND" || name == "NOR" || name == "XNOR";
  const bool exclusive = name.startswith("X"), isAnd = name.endswith("AND");
  const double size = part.number("size", part.version().isIta() ? 30 : 50, 30, 70),
               half = size / 2;
  const double tip = inverts ? -10 : 0, back = tip - size - (exclusive ? 10 : 0);
  const double reach = part.outline().height / 2.0;
  if (isAnd) {
    drawAndBody(pen, tip, half, reach);
  } else {
    pen.path("MQQ", {{tip - size, -half},
                     {tip - 0.35 * size, -half},
                     {tip, 0},
                     {tip - 0.35 * size, half},
                     {tip - size, half}});
    drawShield(pen, tip - size, half, exclusive ? half : reach);
    if (exclusive)
      drawShield(pen, back, half, reach);
  }
  if (inverts)
    drawBubble(pen, -5, 0);
  for (const PartPort &port : part.ports.drop_back()) {
    const Spot at = pen.offsetOf(port.point);
    const double depth = half / 4 * (1 - std::pow(at.y / half, 2));
    if (!isAnd && port.wired && depth > 0)
      pen.lines({at, {back + depth, at.y}}, {colourOfWire(part.valueAt(port), port.width), 2});
    if (at.x < back)
      drawBubble(pen, at.x + 5, at.y);
  }
}

void drawTriangleGate(const PartView &part) {
  const bool inverts = !part.kind.endswith("Buffer");
  const double back = part.outline().x, tip = !inverts ? 0 : back > -25 ? -7 : -10;
  part.pen.polygon({{back + 1, -7}, {tip, 0}, {back + 1, 7}});
  if (inverts)
    part.pen.circle({tip / 2, 0}, -tip / 2 - 0.5);
  for (const PartPort &port : part.ports)
    if (const Spot at = part.pen.offsetOf(port.point); at.y != 0)
      part.pen.lines({at, {at.x, at.y * 0.4}}, {colourOfWire(part.valueAt(port), 1), 2});
}

void drawTransistor(const PartView &part) {
  const Pen &pen = part.pen;
  const bool isPair = part.ports.size() == 4;
  pen.lines({{-40, 0}, {-30, 0}});
  pen.lines({{-10, 0}, {0, 0}});
  for (const PartPort &gate : part.ports.drop_front().drop_back()) {
    const double side = pen.offsetOf(gate.point).y / 20;
    pen.lines({{-30, 0}, {-30, 6 * side}, {-10, 6 * side}, {-10, 0}});
    pen.lines({{-30, 10 * side}, {-10, 10 * side}});
    pen.lines({{-20, 10 * side}, {-20, 20 * side}});
    if (isPair ? gate.name.text == "P gate" : part.text("type", "p") == "p")
      pen.circle({-20, 14 * side}, 3, {kBlack, 1.5, kWhite});
  }
  pen.lines({{-22, -3}, {-18, 0}, {-22, 3}}, kThinInk);
}

} // namespace

bool drawGate(const PartView &part) {
  StringRef name = part.kind;
  if (name == "NOT Gate" || name == "Buffer" || name.startswith("Controlled "))
    drawTriangleGate(part);
  else if (name == "Transistor" || name == "Transmission Gate")
    drawTransistor(part);
  else if (name.consume_back(" Gate"))
    drawManyInputGate(part, name);
  else
    return false;
  return true;
}

} // namespace gatec::logisim
