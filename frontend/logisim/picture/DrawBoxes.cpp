// Plexers, chips, and the plain box that serves every other built-in part.

#include "frontend/chips/Chips.h"
#include "frontend/logisim/picture/PartView.h"

namespace gatec::logisim {
namespace {

using ShortName = std::pair<const char *, const char *>;

constexpr ShortName kShortKinds[] = {{"Adder", "+"},
                                     {"Subtractor", "−"},
                                     {"Multiplier", "×"},
                                     {"Divider", "÷"},
                                     {"Negator", "−x"},
                                     {"SquareRoot", "√"},
                                     {"Absolute", "|x|"},
                                     {"Exponentiator", "xʸ"},
                                     {"Comparator", "cmp"},
                                     {"Shifter", "shift"},
                                     {"BitAdder", "#"},
                                     {"BitFinder", "find"},
                                     {"Bit Extender", "ext"},
                                     {"Odd Parity", "2k+1"},
                                     {"Even Parity", "2k"},
                                     {"Register", "reg"},
                                     {"Counter", "ctr"},
                                     {"Shift Register", "shift reg"},
                                     {"Random", "rand"},
                                     {"Priority Encoder", "Pri"},
                                     {"Multiplexer", "MUX"},
                                     {"Demultiplexer", "DMX"},
                                     {"Decoder", "Decd"},
                                     {"BitSelector", "Sel"},
                                     {"Classificator", "class"},
                                     {"DipSwitch", "DIP"},
                                     {"Binary_to_BCD_converter", "binary to BCD"},
                                     {"BCD_to_7_Segment_decoder", "7-seg"}};

constexpr ShortName kShortPorts[] = {{"D", "D"},
                                     {"Q", "Q"},
                                     {"J", "J"},
                                     {"K", "K"},
                                     {"S", "S"},
                                     {"R", "R"},
                                     {"T", "T"},
                                     {"not Q", "Q'"},
                                     {"enable", "en"},
                                     {"clear", "0"},
                                     {"preset", "1"},
                                     {"greater", ">"},
                                     {"equal", "="},
                                     {"less", "<"},
                                     {"carry in", "c in"},
                                     {"carry out", "c out"},
                                     {"borrow in", "b in"},
                                     {"borrow out", "b out"},
                                     {"load", "ld"},
                                     {"count", "ct"}};

StringRef shortened(ArrayRef<ShortName> names, StringRef name, StringRef otherwise) {
  const auto *found = llvm::find_if(names, [&](ShortName entry) { return name == entry.first; });
  return found == names.end() ? otherwise : found->second;
}

/// In as large a font as fits.
void drawKind(const PartView &part) {
  StringRef kind = part.kind;
  if (kind.endswith("Flip-Flop") || kind.endswith("Latch"))
    return;
  const bool isFloat = kind.consume_front("FP");
  const std::string name = (isFloat ? "FP " : "") + shortened(kShortKinds, kind, kind).str();
  const bool isSign = !isFloat && (name.size() == 1 || name[0] & 0x80);
  const double size = isSign ? 18 : std::clamp(1.15 * part.bounds.width / name.size(), 7.0, 12.0);
  Spot at = centreOf(part.bounds);
  // A narrow register has D and Q across its middle.
  if (part.bounds.width <= 30 && (kind == "Register" || kind == "Counter" || kind == "Random"))
    at = {at.x + 2, part.bounds.y + 8.0};
  part.sheetPen.text(name, at, {.size = size});
}

void drawPortNames(const PartView &part) {
  const bool isRoomy = part.bounds.width >= 100;
  for (const PartPort &port : part.ports) {
    const Font font{.size = isRoomy ? 9.0 : 7.0, .colour = 0xff505050};
    if (port.name.text == "clock")
      Pen{part.pen.item, port.point, part.edgeOf(port)}.lines({{0, -4}, {-7, 0}, {0, 4}},
                                                              {kBlack, 1.5});
    else if (isRoomy && port.name.number < 0 && !isVertical(part.edgeOf(port)))
      part.nameBeside(port, port.name.text, font);
    else if (port.name.number < 0)
      part.nameBeside(
          port, shortened(kShortPorts, port.name.text, isRoomy ? port.name.text.take_front(3) : ""),
          font, 3);
  }
}

/// A trapezium that narrows toward the single data line, with line 0 marked.
void drawPlexer(const PartView &part) {
  const Bounds box = part.outline();
  const bool gathers = part.kind == "Multiplexer" || part.kind == "BitSelector";
  const double wide = gathers ? box.x : box.x + box.width,
               narrow = gathers ? box.x + box.width : box.x;
  const double top = box.y, bottom = box.y + box.height, slope = std::min(10.0, box.height / 4.0);
  for (const PartPort &port : part.ports) {
    const Spot at = part.pen.offsetOf(port.point);
    if (port.name.text == "select" || port.name.text == "enable")
      part.pen.lines({at, {at.x, (top + bottom) / 2}},
                     {colourOfWire(part.valueAt(port), port.width), 2});
    if (port.name.number == 0)
      part.pen.text("0", {at.x + (gathers ? 5 : -5), at.y}, {.size = 8, .colour = kGrey});
  }
  part.pen.polygon({{wide, top}, {narrow, top + slope}, {narrow, bottom - slope}, {wide, bottom}},
                   {kBlack, 2, kWhite});
  drawKind(part);
}

void drawChip(const PartView &part) {
  const Bounds box = part.outline();
  const std::optional<chips::Chip> chip = chips::findChip(part.kind);
  for (const PartPort &port : part.ports) {
    const Spot at = part.pen.offsetOf(port.point);
    part.pen.box({at.x - 4, at.y}, {at.x + 4, at.y + (at.y == box.y ? 7 : -7)}, kThinInk);
    // A pin that this release of Logisim uses otherwise than the data sheet shows its number.
    const bool isKnown =
        chip && chip->pin(port.name.number).isDriven() == (port.role != PortRole::Input);
    part.pen.text(isKnown ? chip->pin(port.name.number).name() : std::to_string(port.name.number),
                  {at.x, at.y + (at.y == box.y ? 13 : -13)}, {.size = 6.5, .colour = 0xff505050});
  }
  part.pen.box({box.x, box.y + 7, box.width, box.height - 14}, {}, 4);
  const double middle = box.y + box.height / 2.0;
  part.pen.path("MC", {{0, middle - 6}, {8, middle - 6}, {8, middle + 6}, {0, middle + 6}},
                kThinInk);
  part.sheetPen.text(part.kind, centreOf(part.bounds),
                     {.bold = true, .upright = isVertical(part.pen.facing)});
}

} // namespace

void drawBox(const PartView &part) {
  if (part.kind.endswith("ultiplexer") || part.kind == "Decoder" || part.kind == "BitSelector")
    return drawPlexer(part);
  if (part.ports.front().name.text == "pin")
    return drawChip(part);
  part.sheetPen.box(part.bounds);
  drawKind(part);
  drawPortNames(part);
}

} // namespace gatec::logisim
