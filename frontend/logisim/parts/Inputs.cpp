// The parts that a person operates. Each gives the top circuit an input of its own kind.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {
namespace {

void lowerButton(PartBuilder &part) {
  part.body({-20, -10, 20, 20}, part.facing());
  const Word rest{part.text("press") == "passive"};
  part.output({}, part.fromOutside({.kind = "button", .rest = rest}), "", 1);
}

void lowerDipSwitch(PartBuilder &part) {
  const bool isIta = part.version().isIta();
  const int count = isIta ? part.width(4, "NSwitches") : part.width(8, "number");
  const Facing facing = part.facing(isIta ? Facing::East : Facing::North);
  part.setBounds(isIta ? aim(Bounds{-30, 0, 30, 20 * count}, facing)
                       : turn(Bounds{0, 0, 10 * count + 10, 40}, facing, Facing::North),
                 facing);
  const Value switches =
      part.fromOutside({.width = static_cast<unsigned>(count), .kind = "dip-switch"});
  for (int index = 0; index < count; ++index) {
    // Upside down, the switches still count from the left.
    const int step = facing == Facing::South ? count - index : index + 1;
    const Point at = isIta ? aim(Point{0, 20 * index + 10}, facing)
                           : turn(Point{10 * step, 0}, facing, Facing::North);
    part.output(at, part.ops().bit(switches, index), {"switch", index + 1}, 1);
  }
}

/// It passes its input while closed. In early Logisim-ITA it had no input.
void lowerSwitch(PartBuilder &part) {
  part.body({-20, -15, 20, 30}, part.facing());
  Value value = part.fromOutside({.kind = "switch"});
  if (!part.version().isIta() || part.version().since(2, 11, 5)) {
    const Value closed = part.ops().isOne(value);
    value = part.ops().triState(
        closed, part.input(turn(Point{-20, 0}, part.facing()), part.width(1), "input"));
  }
  part.output({}, value, "output", 1);
}

void lowerSlider(PartBuilder &part) {
  const Facing facing = part.facing();
  part.body(isVertical(facing) ? Bounds{-30, -137, 30, 275} : Bounds{-275, -15, 275, 30}, facing);
  part.output({}, part.fromOutside({.width = part.width(8), .kind = "slider"}), "", 1);
}

void lowerJoystick(PartBuilder &part) {
  const unsigned width = part.number("bits", 4, 2, 5);
  const Facing facing = part.facing();
  part.setBounds({-30, -10, 30, 30}, facing);
  const Point firsts[] = {{0, 0}, {-20, -10}, {-30, 0}, {-20, 20}};
  const Point first = firsts[static_cast<int>(facing)];
  const Port axis{.width = width, .kind = "joystick", .rest = {uint64_t{1} << (width - 1)}};
  part.output(first, part.fromOutside(axis, "x"), "X", 1);
  part.output(first + aim(Point{0, 10}, facing), part.fromOutside(axis, "y"), "Y", 1);
}

/// The simulator offers one character at a time, and moves on when the count of reads changes.
void lowerKeyboard(PartBuilder &part) {
  Builder &ops = part.ops();
  part.body({0, -15, 145, 25});
  part.reachTop();
  const Clocking clocking = edgeInput(part, {});
  const Value reads = part.activeUnlessZero({10, 10}, "read");
  const Value clear = part.activeIfOne({20, 10}, "clear");
  const Value offered = part.fromOutside({.width = 8, .kind = "keyboard"});
  const Value waiting = ops.bitAnd({topBit(ops, offered), ops.bitNot(clear)});
  part.toOutside("keyboard-reads", countEdges(ops, clocking, ops.bitAnd({reads, waiting}), 8),
                 "reads");
  part.output({130, 10}, waiting, "available", 11);
  part.output({140, 10}, ops.bitAnd({ops.slice(offered, 0, 7), ops.repeat(waiting, 7)}), "data", 9);
}

/// Pins to the world outside, each of which the circuit may drive.
void lowerPortIo(PartBuilder &part) {
  Builder &ops = part.ops();
  if (!part.version().evolutionSince(3, 7))
    part.refuse("comes from a version in which only an FPGA board gives it a meaning");
  const unsigned width = part.width(8, "number");
  const Facing facing = part.facing();
  const StringRef direction =
      part.choice("direction", {"IOSingleEnable", "IOMultiEnable", "onlyinput", "onlyOutput"});
  part.body({0, 0, 10 + 10 * (std::max<int>(width, 8) + 1) / 2, 50}, facing);
  const Point first = turn(Point{10, 0}, facing);
  const Port outside{.width = width, .kind = "port-io", .rest = Word::allFloating(width)};
  if (direction == "onlyinput")
    return part.toOutside(outside.kind, part.input(first, width, "data"));
  if (direction == "onlyOutput")
    return part.output(first, part.fromOutside(outside), "data", 1);
  const Value enable = part.inputElseZero(
      turn(Point{0, 10}, facing), direction == "IOSingleEnable" ? 1 : width, "output enable");
  const Value data = part.inputElseError(first, width, "data out");
  // An enable that floats gives E, but one that is E counts as 0.
  const Value enables = ops.signExtend(
      ops.taint(ops.isOne(enable), ops.floatingBits(enable), ops.zeros(ops.width(enable))), width);
  SmallVector<Value> driven;
  for (unsigned bit = 0; bit < width; ++bit) {
    const Value enabled = ops.bit(enables, bit);
    driven.push_back(ops.triState(enabled, ops.bit(data, bit)));
  }
  const Value pins = ops.bus({ops.concat(driven), part.fromOutside(outside, "in")});
  part.toOutside(outside.kind, pins);
  part.output(first + first, pins, "data in", 1);
}

} // namespace

ArrayRef<PartType> inputParts() {
  static constexpr PartType kParts[] = {
      {"Button", lowerButton}, {"DipSwitch", lowerDipSwitch}, {"Switch", lowerSwitch},
      {"Slider", lowerSlider}, {"Joystick", lowerJoystick},   {"Keyboard", lowerKeyboard},
      {"PortIO", lowerPortIo},
  };
  return kParts;
}

} // namespace gatec::logisim
