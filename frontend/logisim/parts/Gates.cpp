// Logisim's Gates library.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {
namespace {

/// A project option. By default, gates ignore their unwired inputs.
bool undefinedIsError(const PartBuilder &part) {
  return part.sheet.project->options.get("gateUndefined") == "error";
}

/// An open-drain output floats instead of driving one of the two levels.
void driveGateOutput(PartBuilder &part, Value value, bool isTriangle = false) {
  Builder &ops = part.ops();
  const StringRef levels = part.choice("out", {"01", "0Z", "Z1"});
  if (levels != "01") {
    Value mask = levels == "0Z" ? ops.isOne(value) : isZero(ops, value);
    // With that option, a buffer or inverter overlooks the setting unless a bit is undefined.
    if (isTriangle && undefinedIsError(part))
      mask = ops.bitAnd({mask, ops.repeat(anyUndefined(ops, value), ops.width(value))});
    value = release(ops, value, mask);
  }
  part.output({}, part.labelled(value), "output", 1);
}

/// How far from a gate's axis one of its inputs lies.
int gateInputOffset(const Version &version, int index, int count, int size) {
  if (count == 4 && size == 70) {
    const bool centred = version.evolutionSince(3, 2) || version.isHolyCross() ||
                         (version.isIta() && version.since(2, 11, 1, 2));
    return 20 * index - (centred ? 30 : 20);
  }
  const int step = count > 3 || size == 30 ? 10 : size == 50 || count == 2 ? 20 : 30;
  const bool skipsAxis = count % 2 == 0 && index >= count / 2;
  return step * (index - count / 2 + skipsAxis);
}

uint64_t negatedInputs(const PartBuilder &part, unsigned count) {
  uint64_t mask = 0;
  for (const Attribute &attribute : part.component.attributes.list) {
    StringRef name = attribute.name;
    unsigned index = 0;
    if (name.consume_front("negate") && !name.getAsInteger(10, index) && index < count &&
        attribute.value == "true")
      mask |= uint64_t{1} << index;
  }
  return mask;
}

/// The inputs that count, or none if the output must be E. `extra` lengthens the body.
SmallVector<Value> gateInputs(PartBuilder &part, int extra) {
  const Version &version = part.version();
  const int count = part.number("inputs", version.dialect == Dialect::Classic ? 5 : 2, 2, 64);
  const int size = part.number("size", version.isIta() ? 30 : 50, 30, 70);
  const unsigned width = part.width(1);
  const Facing facing = part.facing();
  const uint64_t negated = negatedInputs(part, count);
  const int length = size + extra + (negated ? 10 : 0);
  const int breadth = std::max(10 * (count | 1), size);
  part.body({-length, -breadth / 2, length, breadth}, facing);

  SmallVector<Value> inputs;
  for (int index = 0; index < count; ++index) {
    const bool negate = negated >> index & 1;
    const Point at{-size - extra - (negate ? 10 : 0), gateInputOffset(version, index, count, size)};
    if (const auto input = part.wiredInput(aim(at, facing), width, {"input", index + 1}))
      inputs.push_back(negate ? part.ops().bitNot(*input) : *input);
  }
  if (static_cast<int>(inputs.size()) < count && undefinedIsError(part))
    inputs.clear();
  return inputs;
}

Value exactlyOne(Builder &ops, ArrayRef<Value> inputs) {
  const Value none = ops.zeros(ops.width(inputs.front()));
  if (inputs.size() <= 2)
    return ops.bitXor({inputs.front(), inputs.size() == 2 ? inputs.back() : none});
  Value some = inputs.front();
  SmallVector<Value> clashes;
  for (const Value input : inputs.drop_front()) {
    clashes.push_back(ops.bitAnd({some, input}));
    some = ops.bitOr({some, input});
  }
  const Value one = ops.bitAnd({some, ops.bitNot(ops.bitOr(clashes))});
  return ops.taint(one, ops.undefinedBits(ops.bitXor(inputs)), none);
}

void lowerGate(PartBuilder &part, Op op, bool inverts, int extra, bool countsOnes = false) {
  Builder &ops = part.ops();
  const SmallVector<Value> inputs = gateInputs(part, extra);
  if (inputs.empty())
    return driveGateOutput(part, ops.error(part.width(1)));
  const Value value = countsOnes ? exactlyOne(ops, inputs) : ops.gate(op, inputs);
  driveGateOutput(part, inverts ? ops.bitNot(value) : value);
}

void lowerXor(PartBuilder &part, bool inverts) {
  lowerGate(part, Op::Xor, inverts, inverts ? 20 : 10, part.choice("xor", {"1", "odd"}) == "1");
}

/// The one input of a buffer or inverter of the given length, inverted if need be.
Value triangleInput(PartBuilder &part, int length, bool inverts) {
  Builder &ops = part.ops();
  const unsigned width = part.width(1);
  part.body({-length, -9, length, 18}, part.facing());
  if (const auto input = part.wiredInput(turn(Point{-length, 0}, part.facing()), width, "input"))
    return inverts ? ops.bitNot(*input) : *input;
  if (!inverts)
    return ops.floating(width);
  // The new simulator inverts nothing into a single E.
  const bool isNarrow = part.version().hasNewSimulator() &&
                        (!undefinedIsError(part) || part.component.name != "NOT Gate");
  return ops.zeroExtend(ops.error(isNarrow ? 1 : width), width);
}

int inverterLength(const PartBuilder &part) {
  return part.number("size", part.version().isIta() ? 20 : 30, 20, 30);
}

Value floatingToError(Builder &ops, Value a) { return ops.pull(a, ops.error(ops.width(a))); }

void lowerNot(PartBuilder &part) {
  driveGateOutput(part, triangleInput(part, inverterLength(part), true), true);
}

void lowerBuffer(PartBuilder &part) {
  const Value input = triangleInput(part, 20, false);
  const bool passesFloating = !undefinedIsError(part) && (!part.version().evolutionSince(3, 6) ||
                                                          part.version().evolutionSince(3, 7, 2));
  driveGateOutput(part, passesFloating ? input : floatingToError(part.ops(), input), true);
}

void lowerControlled(PartBuilder &part, bool inverts) {
  Builder &ops = part.ops();
  const Version &version = part.version();
  const int length = inverts ? inverterLength(part) : 20;
  const int side = part.choice("control", {"right", "left"}) == "right" ? 10 : -10;
  Value data = triangleInput(part, length, inverts);
  const Point at = turn(Point{10 - length, side}, part.facing());
  Value control =
      undefinedIsError(part) ? part.input(at, 1, "control") : part.inputElseZero(at, 1, "control");
  if (part.flag("negatecontrol", false))
    control = ops.bitNot(control);

  if (version.evolutionSince(3, 6) && !version.evolutionSince(3, 9))
    data = floatingToError(ops, data);
  if (version.evolutionSince(3, 9) && !undefinedIsError(part))
    control = ops.pull(control, ops.zeros(1));
  part.output({}, part.labelled(ops.triState(control, data)), "output", 1);
}

} // namespace

ArrayRef<PartType> gateParts() {
  static constexpr PartType kParts[] = {
      {"AND Gate", [](PartBuilder &part) { lowerGate(part, Op::And, false, 0); }},
      {"NAND Gate", [](PartBuilder &part) { lowerGate(part, Op::And, true, 10); }},
      {"OR Gate", [](PartBuilder &part) { lowerGate(part, Op::Or, false, 0); }},
      {"NOR Gate", [](PartBuilder &part) { lowerGate(part, Op::Or, true, 10); }},
      {"XOR Gate", [](PartBuilder &part) { lowerXor(part, false); }},
      {"XNOR Gate", [](PartBuilder &part) { lowerXor(part, true); }},
      {"Odd Parity", [](PartBuilder &part) { lowerGate(part, Op::Xor, false, 0); }},
      {"Even Parity", [](PartBuilder &part) { lowerGate(part, Op::Xor, true, 0); }},
      {"NOT Gate", lowerNot},
      {"Buffer", lowerBuffer},
      {"Controlled Buffer", [](PartBuilder &part) { lowerControlled(part, false); }},
      {"Controlled Inverter", [](PartBuilder &part) { lowerControlled(part, true); }},
  };
  return kParts;
}

} // namespace gatec::logisim
