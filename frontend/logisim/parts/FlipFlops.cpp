// Flip-flops never hold x or E: they keep their value when an input is undefined.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {
namespace {

enum class FlipFlopKind { D, T, JK, SR };

struct FlipFlopShape {
  Bounds body;
  /// A flip-flop with one input has only the second.
  Point first, second;
  Point clock, q, notQ, clear, preset;
  std::optional<Point> enable;
};

FlipFlopShape classicFlipFlop(bool twoInputs) {
  return {.body = {-40, -10, 40, 40},
          .first = {-40, 0},
          .second = {-40, 20},
          .clock = {-40, twoInputs ? 10 : 0},
          .q = {0, 0},
          .notQ = {0, 20},
          .clear = {-10, 30},
          .preset = {-30, 30},
          .enable = Point{-20, 30}};
}

FlipFlopShape iecFlipFlop(bool twoInputs) {
  return {.body = {-10, 0, 60, 60},
          .first = {-10, 10},
          .second = {-10, twoInputs ? 30 : 10},
          .clock = {-10, 50},
          .q = {50, 10},
          .notQ = {50, 50},
          .clear = {20, 60},
          .preset = {20, 0},
          .enable = Point{30, 60}};
}

FlipFlopShape itaFlipFlop(const PartBuilder &part, bool twoInputs) {
  FlipFlopShape shape = classicFlipFlop(twoInputs);
  if (part.flag("NewFFLayout", true))
    shape = {.body = {-60, -20, 60, 80},
             .first = {-60, 20},
             .second = {-60, 40},
             .clock = {-60, 0},
             .q = {0, 0},
             .notQ = {0, 40},
             .clear = {-20, 60},
             .preset = {-40, 60},
             .enable = Point{-30, 60}};
  const StringRef order =
      part.choice("Pre/Clr Positions", {"ABOVE_BELOW", "BELOW_ABOVE", "LEGACY"});
  if (order != "LEGACY") {
    shape.preset = {shape.body.x / 2, shape.body.y};
    shape.clear = {shape.body.x / 2, shape.body.bottomRight().y};
    if (order == "BELOW_ABOVE")
      std::swap(shape.preset, shape.clear);
    if (part.flag("enable", false))
      part.refuse("has an enable pin in a layout that gatec does not know");
  }
  return shape;
}

FlipFlopShape flipFlopShape(const PartBuilder &part, bool twoInputs) {
  const Version &version = part.version();
  const bool isIta = version.isIta() && version.since(2, 10);
  FlipFlopShape shape = isIta                   ? itaFlipFlop(part, twoInputs)
                        : hasClassicShape(part) ? classicFlipFlop(twoInputs)
                                                : iecFlipFlop(twoInputs);
  if ((isIta || version.isEvolution()) && !part.flag("enable", false))
    shape.enable.reset();
  return shape;
}

Value forcingInput(PartBuilder &part, Point at, PortName name) {
  // Logisim-ITA turned the meaning of this attribute around.
  const bool activeLow = part.version().since(2, 14) ? part.flag("NegatePresetClear", false)
                                                     : !part.flag("NegatePresetClear", true);
  return activeLow ? isZero(part.ops(), part.input(at, 1, name)) : part.activeIfOne(at, name);
}

/// The next value, and whether the inputs call for one.
RegisterInputs nextValue(PartBuilder &part, FlipFlopKind kind, const FlipFlopShape &shape,
                         Value q) {
  Builder &ops = part.ops();
  if (kind == FlipFlopKind::T)
    return {.data = ops.bitNot(q), .enable = part.activeIfOne(shape.second, "T")};
  if (kind == FlipFlopKind::D) {
    const Value d = part.input(shape.second, 1, "D");
    return {.data = ops.assumeDefined(d), .enable = ops.isDefined(d)};
  }
  const Value set = part.input(shape.first, 1, kind == FlipFlopKind::JK ? "J" : "S");
  const Value reset = part.input(shape.second, 1, kind == FlipFlopKind::JK ? "K" : "R");
  const Value differ = ops.bitXor({set, reset});
  if (kind == FlipFlopKind::SR)
    return {.data = ops.assumeDefined(set), .enable = ops.isOne(differ)};
  return {.data = ops.assumeDefined(ops.choose(q, ops.bitNot(reset), set)),
          .enable = ops.isDefined(differ)};
}

Clocking flipFlopClock(PartBuilder &part, FlipFlopKind kind, Point at) {
  Builder &ops = part.ops();
  if (kind == FlipFlopKind::T || kind == FlipFlopKind::JK)
    return edgeInput(part, at);
  if (part.text("trigger") == "latch")
    return {ops.ones(1), Trigger::Level};
  if (StringRef(part.component.name).endswith("Latch") && part.text("trigger").empty())
    return {part.activeIfOne(at, "enable"), Trigger::Level};
  return clockInput(part, at);
}

void lowerFlipFlop(PartBuilder &part, FlipFlopKind kind) {
  Builder &ops = part.ops();
  const FlipFlopShape shape =
      flipFlopShape(part, kind == FlipFlopKind::JK || kind == FlipFlopKind::SR);
  part.body(shape.body);
  const Value q = ops.wire(1);
  RegisterInputs inputs = nextValue(part, kind, shape, q);
  const Clocking clocking = flipFlopClock(part, kind, shape.clock);
  if (shape.enable)
    inputs.enable = ops.bitAnd({inputs.enable, part.activeUnlessZero(*shape.enable, "enable")});
  inputs.clear = forcingInput(part, shape.clear, "clear");
  inputs.load = forcingInput(part, shape.preset, "preset");
  inputs.loadData = ops.ones(1);
  ops.connect(q, part.labelled(clocking.store(ops, inputs)));
  constexpr unsigned kDelay = 5;
  part.output(shape.q, q, "Q", kDelay);
  part.output(shape.notQ, ops.bitNot(q), "not Q", kDelay);
}

} // namespace

ArrayRef<PartType> flipFlopParts() {
  static constexpr PartType kParts[] = {
      {"D Flip-Flop", [](PartBuilder &part) { lowerFlipFlop(part, FlipFlopKind::D); }},
      {"T Flip-Flop", [](PartBuilder &part) { lowerFlipFlop(part, FlipFlopKind::T); }},
      {"J-K Flip-Flop", [](PartBuilder &part) { lowerFlipFlop(part, FlipFlopKind::JK); }},
      {"S-R Flip-Flop", [](PartBuilder &part) { lowerFlipFlop(part, FlipFlopKind::SR); }},
      {"D Latch", [](PartBuilder &part) { lowerFlipFlop(part, FlipFlopKind::D); }},
      {"S-R Latch", [](PartBuilder &part) { lowerFlipFlop(part, FlipFlopKind::SR); }},
  };
  return kParts;
}

} // namespace gatec::logisim
