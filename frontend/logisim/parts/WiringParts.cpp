// Logisim's Wiring library, and text notes.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {

bool isOutputPin(const Settings &pin) {
  return pin.flag("output", false) || pin.text("type") == "output";
}

bool isZeroWhenUnwired(const Settings &pin) {
  const StringRef behavior = pin.text("behavior");
  return pin.version().hasNewSimulator() && behavior != "pullup" && pin.text("pull") != "up" &&
         !(behavior == "tristate" && pin.version().isHolyCross());
}

namespace {

/// The box of a pin, which holds eight bits a row and stays upright as the pin turns.
void setPinBody(PartBuilder &part, unsigned bits) {
  const Facing facing = part.facing();
  const StringRef radix = part.text("radix", "2");
  const unsigned digits = radix == "2" ? bits : llvm::divideCeil(bits, radix == "16" ? 4 : 3);
  const int width = 10 * std::clamp(digits, 2U, radix == "2" ? 8U : 22U);
  const int height = radix == "2" ? 20 * llvm::divideCeil(bits, 8) : 20;
  const int x = facing == Facing::East ? -width : facing == Facing::West ? 0 : -width / 2;
  const int y = facing == Facing::South ? -height : facing == Facing::North ? 0 : -height / 2;
  part.setBounds({x, y, width, height}, facing);
}

void lowerInputPin(PartBuilder &part, unsigned width) {
  Builder &ops = part.ops();
  const Version &version = part.version();
  const StringRef behavior = part.text("behavior");
  const bool pullsUp = behavior == "pullup" || part.text("pull") == "up";
  const bool pulls = pullsUp || behavior == "pulldown" || part.text("pull") == "down";
  const bool mayFloat = behavior == "tristate" || part.flag("tristate", !version.isEvolution());
  // The "behavior" attribute came with simpler rules: only a pull replaces x, and E stays.
  const bool isModern = version.hasNewSimulator();

  Word rest{part.bits("initial", 0) & lowMask(width)};
  if (mayFloat || (pulls && version.isHolyCross()))
    rest = pulls ? Word{pullsUp ? lowMask(width) : 0} : Word::allFloating(width);
  Value value = part.fromOutside({.width = width, .rest = rest});
  if (pulls) {
    const Value to = pullsUp ? ops.ones(width) : ops.zeros(width);
    value = isModern ? ops.pull(value, to) : ops.orElse(value, to);
  } else if (!mayFloat && !isModern && part.isOnTop() != version.isEvolution()) {
    // Logisim reads x as 0 on the top sheet only, and evolution on every other.
    value = ops.pull(value, ops.zeros(width));
  }
  part.output({}, value, "", 1);
}

void lowerPin(PartBuilder &part) {
  const unsigned width = part.width(1);
  setPinBody(part, width);
  part.reachTop();
  if (isOutputPin(part))
    part.toOutside(kPinKind, part.input({}, width, ""));
  else
    lowerInputPin(part, width);
}

/// A port that only gives its label to a net.
void nameNet(PartBuilder &part, unsigned width) {
  if (const std::optional<Value> net = part.read(part.addPort({}, width, "", PortRole::Passive)))
    part.labelled(*net);
}

void lowerProbe(PartBuilder &part) {
  setPinBody(part, 1);
  nameNet(part, 0);
}

void lowerTunnel(PartBuilder &part) {
  const Facing facing = part.facing(Facing::West);
  const int text = std::max<int>(10, 7 * part.component.label().take_front(1000).size());
  const int length = isVertical(facing) ? 20 : text + 8;
  const int breadth = isVertical(facing) ? text + 6 : 18;
  part.body({-length, -breadth / 2, length, breadth}, facing);
  nameNet(part, part.width(1));
}

void lowerNoConnect(PartBuilder &part) {
  part.body({-5, -5, 10, 10});
  part.addPort({}, part.width(1), "", PortRole::Passive);
}

/// The end that each bit goes to, or -1.
SmallVector<int, 64> splitterEnds(const PartBuilder &part, int fanout, int bits) {
  SmallVector<int, 64> ends;
  for (int end = 0; end < fanout; ++end)
    ends.append(bits / fanout + (end < bits % fanout), end);
  // A file leaves out each bit that goes to the end of its own number.
  for (int bit = 0; bit < std::min(bits, fanout); ++bit)
    ends[bit] = bit;
  for (const Attribute &attribute : part.component.attributes.list) {
    StringRef name = attribute.name;
    unsigned bit = 0;
    int end = -1;
    if (!name.consume_front("bit") || name.getAsInteger(10, bit) || bit >= ends.size())
      continue;
    if (attribute.value != "none" && (StringRef(attribute.value).getAsInteger(10, end) || end < 0))
      part.refuseValue(attribute.name);
    if (end < fanout)
      ends[bit] = end;
  }
  return ends;
}

void lowerSplitter(PartBuilder &part) {
  const int usual = part.version().isIta() && part.version().since(2, 11) ? 4 : 2;
  const int fanout = part.number("fanout", usual, 1, 64);
  const int bits = part.width(usual, "incoming");
  const int gap = 10 * part.number("spacing", 1, 1, 9);
  const Facing facing = part.facing();
  const StringRef side =
      part.text("appear", part.version().since(2, 6, 3, 202) ? "left" : "center");

  // End 0 is the top one, or the rightmost. Offsets across the splitter count from that side.
  int first = -gap * (isVertical(facing) ? (fanout - 1) / 2 : fanout / 2);
  if (side == "left" || side == "right")
    first = (side == "left") == (facing == Facing::East || facing == Facing::South)
                ? -10 - gap * (fanout - 1)
                : 10;
  const SmallVector<int, 64> ends = splitterEnds(part, fanout, bits);
  const unsigned combined = part.addPort({}, bits, "combined end", PortRole::Passive);
  Bounds bounds;
  for (int end = 0; end < fanout; ++end) {
    const int across = first + gap * end;
    const Point at = aim(Point{20, isVertical(facing) ? -across : across}, facing);
    const unsigned port = part.addPort(at, llvm::count(ends, end), {"end", end}, PortRole::Passive);
    bounds = bounds.including(at);
    for (int bit = 0, next = 0; bit < bits; ++bit)
      if (ends[bit] == end)
        part.join(combined, bit, port, next++);
  }
  part.setBounds(bounds, facing);
}

void lowerPullResistor(PartBuilder &part) {
  part.body({-42, -6, 42, 12}, part.facing(Facing::South));
  const StringRef to = part.choice("pull", {"0", "1", "X"});
  part.pull(part.addPort({}, 0, "", PortRole::Passive),
            to == "X" ? Word::allError(1) : Word{to == "1"});
}

/// A wave that is low for `low` ticks of each `period`, starting `phase` ticks into one. One
/// register changes on odd ticks and another on even ones, so their XOR has no glitch.
Value slowClock(Builder &ops, Value tick, uint64_t low, uint64_t period, uint64_t phase) {
  const unsigned width = llvm::Log2_64_Ceil(period);
  auto following = [&](Value position) {
    const Value isLast = ops.equals(position, period - 1);
    const Value next = ops.binary(Op::Add, position, ops.constant(1, width));
    return llvm::isPowerOf2_64(period) ? next : ops.choose(isLast, ops.zeros(width), next);
  };
  auto levelAt = [&](Value position) {
    return ops.bitNot(ops.binary(Op::Less, position, ops.constant(low, width)));
  };
  const Value position = ops.wire(width);
  const Value afterOne = following(position);
  const Value afterTwo = following(afterOne);
  ops.connect(
      position,
      ops.flipFlop(
          {.clock = tick, .data = afterTwo, .trigger = Trigger::Falling, .initial = phase}));
  const Value even = ops.wire(1);
  const Value odd = ops.flipFlop(
      {.clock = tick, .data = ops.bitXor({levelAt(afterOne), even}), .initial = phase >= low});
  ops.connect(even, ops.flipFlop({.clock = tick,
                                  .data = ops.bitXor({levelAt(afterTwo), odd}),
                                  .trigger = Trigger::Falling}));
  return ops.bitXor({odd, even});
}

void lowerClock(PartBuilder &part) {
  setPinBody(part, 1);
  const uint64_t low = part.number("lowDuration", 1, 1, INT_MAX);
  const uint64_t period = low + part.number("highDuration", 1, 1, INT_MAX);
  const uint64_t phase = part.number("phaseOffset", 0, 0, INT_MAX) % period;
  Value wave = part.tick();
  if (period > 2)
    wave = part.labelled(slowClock(part.ops(), wave, low, period, phase));
  else if (phase)
    wave = part.ops().bitNot(wave);
  part.output({}, wave, "", 1);
}

/// Evolution times it in seconds. Here it lasts until the second tick.
void lowerPowerOnReset(PartBuilder &part) {
  Builder &ops = part.ops();
  const StringRef size = part.choice("porsize", {"3", "1", "2"});
  const int length = size == "3" ? 200 : size == "1" ? 40 : 20;
  const int breadth = size == "2" ? 20 : 40;
  part.body({-length, -breadth / 2, length, breadth}, part.facing());
  const bool rises = part.choice("porTransition", {"1", "2"}) == "2";
  const Value level = ops.flipFlop({.clock = part.tick(),
                                    .data = ops.constant(rises, 1),
                                    .trigger = Trigger::Falling,
                                    .initial = !rises});
  part.output({}, level, "", 1);
}

void lowerConstant(PartBuilder &part) {
  const unsigned width = part.width(1);
  const int length = std::max<int>(16, 10 * llvm::divideCeil(width, 4) - 4);
  const Facing facing = part.facing();
  part.body(isVertical(facing) ? Bounds{-16, -length / 2, 16, length}
                               : Bounds{-length, -8, length, 16},
            facing);
  part.output({}, part.ops().constant(part.bits("value", 1), width), "", 1);
}

void lowerPower(PartBuilder &part) {
  part.body({0, -8, 15, 16}, part.facing(Facing::North));
  part.output({}, part.ops().ones(part.width(1)), "", 1);
}

void lowerGround(PartBuilder &part) {
  part.body({0, -8, 14, 16}, part.facing(Facing::South));
  part.output({}, part.ops().zeros(part.width(1)), "", 1);
}

/// How far across a transistor its gate lies.
int gateSide(const PartBuilder &part) {
  if (!part.version().evolutionSince(3, 6))
    return part.choice("gate", {"tl", "br"}) == "tl" ? -20 : 20;
  return (part.choice("selloc", {"tr", "bl"}) == "tr") == isVertical(part.facing()) ? 20 : -20;
}

/// Like a tri-state buffer, except that a floating `source` floats whatever the gate is.
Value conduct(Builder &ops, Value on, Value source, Value passed) {
  const Value driven = ops.triState(on, passed);
  const Value undefined = ops.undefinedBits(driven);
  return ops.taint(driven, undefined,
                   ops.bitOr({ops.floatingBits(driven), ops.floatingBits(source)}));
}

void lowerTransistor(PartBuilder &part) {
  Builder &ops = part.ops();
  const Facing facing = part.facing();
  const int side = gateSide(part);
  const bool isP = part.choice("type", {"p", "n"}) == "p";
  part.setBounds(aim(Bounds::between({-40, side}, {}), facing), facing);
  const Value source = part.input(aim(Point{-40, 0}, facing), part.width(1), "source");
  const Value gate = part.input(aim(Point{-20, side}, facing), 1, "gate");
  // In later evolution, P passes only ones and N only zeros.
  const Value passed = part.version().evolutionSince(3, 2)
                           ? release(ops, source, isP ? isZero(ops, source) : ops.isOne(source))
                           : source;
  part.output({}, conduct(ops, isP ? ops.bitNot(gate) : gate, source, passed), "drain", 1);
}

void lowerTransmissionGate(PartBuilder &part) {
  Builder &ops = part.ops();
  const Facing facing = part.facing();
  const int side = gateSide(part);
  part.body({-40, -20, 40, 40}, facing);
  const Value source = part.input(aim(Point{-40, 0}, facing), part.width(1), "source");
  const Value pGate = part.input(aim(Point{-20, side}, facing), 1, "P gate");
  const Value nGate = part.input(aim(Point{-20, -side}, facing), 1, "N gate");
  const Value clash = ops.bitNot(ops.isOne(ops.bitXor({pGate, nGate})));
  const Value on = ops.taint(nGate, clash, ops.zeros(1));
  part.output({}, conduct(ops, on, source, source), "drain", 1);
}

void lowerBitExtender(PartBuilder &part) {
  Builder &ops = part.ops();
  part.body({-40, -20, 40, 40});
  const unsigned from = part.width(8, "in_width");
  const unsigned to = part.width(16, "out_width");
  const StringRef type = part.choice(
      "type", {part.version().isEvolution() ? "sign" : "zero", "zero", "one", "sign", "input"});
  const std::optional<Value> narrow = part.wiredInput({-40, 0}, from, "input");
  const Value fill = type == "input"  ? part.inputElseError({-20, -20}, 1, "extension bit")
                     : type == "sign" ? ops.error(1)
                                      : ops.constant(type == "one", 1);
  if (!narrow && part.version().hasNewSimulator())
    return part.output({}, ops.repeat(fill, to), "output", 1);
  const Value kept = narrow ? *narrow : ops.floating(from);
  const Value wide = type == "sign" || to <= from ? ops.signExtend(kept, to)
                                                  : ops.concat({kept, ops.repeat(fill, to - from)});
  part.output({}, wide, "output", 1);
}

void lowerText(PartBuilder & /*part*/) {}

} // namespace

ArrayRef<PartType> wiringParts() {
  static constexpr PartType kParts[] = {
      {"Pin", lowerPin},
      {"Probe", lowerProbe},
      {"Tunnel", lowerTunnel},
      {"NoConnect", lowerNoConnect},
      {"Splitter", lowerSplitter},
      {"Pull Resistor", lowerPullResistor},
      {"Clock", lowerClock},
      {"POR", lowerPowerOnReset},
      {"Constant", lowerConstant},
      {"Power", lowerPower},
      {"Ground", lowerGround},
      {"Transistor", lowerTransistor},
      {"Transmission Gate", lowerTransmissionGate},
      {"Bit Extender", lowerBitExtender},
      {"Text", lowerText},
      {"Image", lowerText},
      {"Callout", lowerText},
  };
  return kParts;
}

} // namespace gatec::logisim
