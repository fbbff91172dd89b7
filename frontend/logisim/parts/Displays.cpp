// The parts that show something. Each gives the top circuit outputs of its own kind, which carry
// the levels on its wires whether the part lights on 1 or on 0.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {
namespace {

/// One port of the part as an output, if it is wired. Its name tells it from the others.
void show(PartBuilder &part, StringRef kind, Point at, unsigned width, PortName name = "") {
  std::string suffix = name.str();
  std::replace(suffix.begin(), suffix.end(), ' ', '_');
  if (const std::optional<Value> value = part.wiredInput(at, width, name))
    part.toOutside(kind, *value, suffix);
}

/// One-bit ports as one output, the first lowest. Those that are not wired are dark.
void showTogether(PartBuilder &part, StringRef kind, ArrayRef<std::pair<Point, PortName>> lamps) {
  const Value dark = part.ops().constant(!part.flag("active", true), 1);
  SmallVector<Value> bits;
  for (const auto &[at, name] : lamps)
    bits.push_back(part.wiredInput(at, 1, name).value_or(dark));
  if (llvm::any_of(bits, [&](Value bit) { return bit != dark; }))
    part.toOutside(kind, part.ops().concat(bits));
}

void lowerLed(PartBuilder &part) {
  part.body({-20, -10, 20, 20}, part.facing(Facing::West));
  show(part, "led", {}, 1);
}

void lowerRgbLed(PartBuilder &part) {
  const Facing facing = part.facing(Facing::West);
  part.body({-20, -10, 20, 20}, facing);
  if (!part.version().isIta())
    return showTogether(part, "rgb-led",
                        {{{}, "red"},
                         {turn(Point{-10, 10}, facing), "green"},
                         {turn(Point{-10, -10}, facing), "blue"}});
  int across = -20;
  for (const char *colour : {"red", "green", "blue"})
    show(part, "rgb-led", aim(Point{0, across += 10}, facing),
         part.flag("Multi_Bit", false) ? 8 : 1, colour);
}

void lowerSevenSegment(PartBuilder &part) {
  part.body({-5, 0, 40, 60});
  SmallVector<std::pair<Point, PortName>, 8> segments{
      {{20, 0}, "a"}, {{30, 0}, "b"}, {{20, 60}, "c"}, {{10, 60}, "d"},
      {{0, 60}, "e"}, {{10, 0}, "f"}, {{0, 0}, "g"}};
  if (part.flag("decimalPoint", true))
    segments.push_back({{30, 60}, "point"});
  showTogether(part, "seven-segment", segments);
}

void lowerHexDigit(PartBuilder &part) {
  const Version &version = part.version();
  part.body({-15, -60, 40, 60});
  show(part, "hex-digit", {}, 4);
  if (part.flag("decimalPoint", !version.isEvolution() || version.since(3, 0)))
    show(part, "led", {version.isEvolution() ? 20 : 10, 0}, 1, "point");
}

void lowerLampGrid(PartBuilder &part, StringRef kind, int usualColumns, int usualRows, int pitch) {
  const int columns = part.width(usualColumns, "matrixcols");
  const int rows = part.width(usualRows, "matrixrows");
  const StringRef wiring = part.choice("inputtype", {"column", "row", "select"});
  const bool farSide = part.text("selloc") == "tr";
  const int x = farSide ? 10 * columns : 0;
  const int height = pitch * rows;
  if (wiring == "column") {
    part.body({-5, -height, 10 * columns, height});
    for (int index = 0; index < columns; ++index)
      show(part, kind, {10 * index, farSide ? -height : 0}, rows, {"column", index});
  } else if (wiring == "row") {
    part.body({0, -pitch / 2, 10 * columns, height});
    for (int index = 0; index < rows; ++index)
      show(part, kind, {x, 10 * index}, columns, {"row", index});
  } else {
    part.body({0, rows == 1 ? -pitch / 2 : 5 - height / 2, 10 * columns, height});
    show(part, kind, {rows == 1 ? 0 : x, 0}, columns, "columns");
    show(part, kind, rows == 1 ? Point{10 * columns, 0} : Point{x, 10}, rows, "rows");
  }
}

/// Shows the last character written, under a count by which the simulator sees each new one.
void lowerTty(PartBuilder &part) {
  Builder &ops = part.ops();
  const int height = std::max(30, 10 + 15 * part.number("rows", 8, 1, 1000));
  part.body({0, 10 - height, std::max(30, 10 + 7 * part.number("cols", 32, 1, 1000)), height});
  part.reachTop();
  const Value data = part.input({0, -10}, 7, "data");
  const Clocking clocking = edgeInput(part, {});
  const Value enabled = part.activeUnlessZero({10, 10}, "write");
  const Value clear = part.activeIfOne({20, 10}, "clear");
  const Value writes = ops.bitAnd({enabled, ops.bitNot(clear)});
  const Value defined = ops.isDefined(data);
  const Value character = ops.assumeDefined(ops.choose(defined, data, ops.constant('?', 7)));
  part.toOutside("tty", ops.concat({clocking.store(ops, {.data = character, .enable = writes}),
                                    countEdges(ops, clocking, writes, 8)}));
  if (ops.module.constant(clear) != 0U)
    part.toOutside("tty-clear", clear, "clear");
}

void lowerVideo(PartBuilder &part) {
  const int width = part.number("width", 128, 2, 4096);
  const int height = part.number("height", 128, 2, 4096);
  const int scale = part.number("scale", 2, 1, 8);
  // Each colour model ends in its depth: "565 RGB (16 bit)".
  unsigned depth = 0;
  if (part.text("color", "(24").rsplit('(').second.consumeInteger(10, depth) || depth - 1 >= 32)
    part.refuseValue("color");
  const int tall = std::max(20, scale * height + 14);
  part.body({-30, -tall, std::max(100, scale * width + 14), tall});
  show(part, "video", {0, 0}, 1, "reset");
  show(part, "video", {10, 0}, 1, "clock");
  show(part, "video", {20, 0}, 1, "write");
  show(part, "video", {40, 0}, llvm::Log2_32_Ceil(width), "x");
  show(part, "video", {50, 0}, llvm::Log2_32_Ceil(height), "y");
  show(part, "video", {60, 0}, depth, "colour");
}

void lowerBuzzer(PartBuilder &part) {
  const Facing facing = part.facing(Facing::West);
  part.body({-40, -20, 40, 40}, facing);
  show(part, "buzzer", {}, 1, "enable");
  show(part, "buzzer", aim(Point{0, -10}, facing), 14, "frequency");
  show(part, "buzzer", aim(Point{0, 10}, facing), part.width(7, "vol_width"), "volume");
  const int side = (part.text("selloc") == "tr") == isVertical(facing) ? 20 : -20;
  const Point duty = part.version().since(3, 6) ? aim(Point{-20, side}, facing) : Point{20, 20};
  if (part.version().evolutionSince(3, 5))
    show(part, "buzzer", duty, 8, "duty");
}

void lowerOscilloscope(PartBuilder &part) {
  const int inputs = part.number("inputs", 3, 1, 32);
  part.body({0, -10, 30 * part.number("nState", 10, 1, 1000) + 30, 30 * inputs + 30});
  show(part, "oscilloscope", {}, 1, "clock");
  for (int index = 1; index <= inputs; ++index)
    show(part, "oscilloscope", {0, 30 * index}, 1, {"input", index});
  part.input({20, 30 * inputs + 20}, 1, "enable");
  part.input({30, 30 * inputs + 20}, 1, "clear");
}

} // namespace

ArrayRef<PartType> displayParts() {
  static constexpr PartType kParts[] = {
      {"LED", lowerLed},
      {"RGBLED", lowerRgbLed},
      {"RGBLed", lowerRgbLed},
      {"7-Segment Display", lowerSevenSegment},
      {"Hex Digit Display", lowerHexDigit},
      {"DotMatrix", [](PartBuilder &part) { lowerLampGrid(part, "dot-matrix", 5, 7, 10); }},
      {"LedBar", [](PartBuilder &part) { lowerLampGrid(part, "led-bar", 8, 1, 30); }},
      {"TTY", lowerTty},
      {"RGB Video", lowerVideo},
      {"Buzzer", lowerBuzzer},
      {"Digital Oscilloscope", lowerOscilloscope},
  };
  return kParts;
}

} // namespace gatec::logisim
