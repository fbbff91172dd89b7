#include "frontend/chips/Unit.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::chips {

static PinRole roleOfPin(StringRef signal, StringRef mark) {
  if (signal == "VCC" || signal == "GND")
    return signal == "VCC" ? PinRole::Supply : PinRole::Ground;
  if (signal == "NC")
    return PinRole::Unused;
  return mark.empty() ? PinRole::Input : static_cast<PinRole>(StringRef(" >^_*=").find(mark));
}

std::vector<Pin> parsePinout(StringRef pinout) {
  std::vector<Pin> pins;
  for (StringRef word : llvm::split(pinout, ' ')) {
    auto takeNumber = [&]() -> std::optional<unsigned> {
      unsigned number = 0;
      return word.consumeInteger(10, number) ? std::nullopt : std::optional(number);
    };
    Pin pin;
    pin.unit = takeNumber().value_or(0);
    pin.activeLow = word.consume_front("~");
    pin.signal = word.take_while(llvm::isAlpha);
    word = word.drop_front(pin.signal.size());
    pin.index = takeNumber();
    const std::optional<unsigned> last = word.consume_front("-") ? takeNumber() : pin.index;
    pin.role = roleOfPin(pin.signal, word);
    while (true) {
      pin.number = pins.size() + 1;
      pins.push_back(pin);
      if (pin.index == last)
        break;
      *pin.index += pin.index < last ? 1 : -1;
    }
  }
  return pins;
}

std::string Pin::name() const {
  return (unit ? std::to_string(unit) : "") + (activeLow ? "~" : "") + signal.str() +
         (index ? std::to_string(*index) : "");
}

unsigned Chip::count(StringRef signal) const {
  return llvm::count_if(pins, [&](const Pin &pin) { return pin.signal == signal; });
}

void Chip::lower(Builder &builder, Socket &socket) const {
  unsigned units = 0;
  for (const Pin &pin : pins)
    units = std::max(units, pin.unit);
  for (unsigned number = units ? 1 : 0; number <= units; ++number) {
    Unit unit(*this, number, builder, socket);
    function(unit);
  }
}

SmallVector<const Pin *, 8> Unit::pins(StringRef signal) const {
  SmallVector<const Pin *, 8> found;
  for (const Pin &pin : chip.pins)
    if (pin.signal == signal && (pin.unit == 0 || pin.unit == number))
      found.push_back(&pin);
  llvm::stable_sort(found, [](const Pin *a, const Pin *b) { return a->index < b->index; });
  return found;
}

SmallVector<Value, 8> Unit::bits(StringRef signal) {
  SmallVector<Value, 8> levels;
  for (const Pin *pin : pins(signal)) {
    const Value level = socket.read(*pin);
    levels.push_back(pin->activeLow ? ops.bitNot(level) : level);
  }
  return levels;
}

Value Unit::in(StringRef signal) { return ops.concat(bits(signal)); }

Value Unit::all(StringRef signal) { return has(signal) ? ops.bitAnd(bits(signal)) : ops.ones(1); }

Value Unit::any(StringRef signal) { return has(signal) ? ops.bitOr(bits(signal)) : ops.zeros(1); }

void Unit::out(StringRef signal, Value value, Value enable) {
  // Whole words are inverted and switched, once for each polarity, so that they stay words.
  Value words[2] = {kNoValue, kNoValue};
  for (const Pin *pin : pins(signal)) {
    Value &word = words[pin->activeLow];
    if (word == kNoValue) {
      word = pin->activeLow ? ops.bitNot(value) : value;
      if (pin->role == PinRole::TriState || pin->role == PinRole::Bidirectional)
        word = ops.triState(enable == kNoValue ? all("OE") : enable, word);
    }
    Value level = ops.bit(word, pin->index.value_or(0));
    if (pin->role == PinRole::OpenCollector) {
      const Value low = ops.bitNot(level);
      level = ops.triState(enable == kNoValue ? low : ops.bitAnd({enable, low}), ops.zeros(1));
    }
    socket.drive(*pin, level);
  }
}

Value Unit::store(RegisterInputs controls, StringRef clock) {
  if (controls.clock == kNoValue) {
    const Pin &pin = *pins(clock).front();
    controls.clock = socket.read(pin);
    controls.trigger = pin.activeLow ? Trigger::Falling : Trigger::Rising;
  }
  const Value held = ops.flipFlop(controls);
  ops.module[held].name = name();
  return held;
}

Value Unit::state(unsigned width, RegisterInputs controls, function_ref<Value(Value)> next,
                  StringRef clock) {
  const Value held = ops.wire(width);
  controls.data = next(held);
  ops.connect(held, store(controls, clock));
  return held;
}

std::string Unit::name() const {
  return number && !socket.reference.empty() ? formatv("{0}_{1}", socket.reference, number).str()
                                             : socket.reference;
}

Value shiftUp(Builder &ops, Value a, Value bit) {
  return ops.concat({bit, ops.slice(a, 0, ops.width(a) - 1)});
}

Value shiftDown(Builder &ops, Value a, Value bit) {
  return ops.concat({ops.slice(a, 1, ops.width(a) - 1), bit});
}

Value oneHot(Builder &ops, Value index, Value enable, unsigned width) {
  SmallVector<Value, 16> lines;
  for (unsigned line = 0; line < width; ++line)
    lines.push_back(ops.bitAnd({enable, ops.equals(index, line)}));
  return ops.concat(lines);
}

Value lookUp(Builder &ops, Value index, ArrayRef<uint8_t> table, unsigned width) {
  SmallVector<Value, 16> entries;
  for (uint8_t entry : table)
    entries.push_back(ops.constant(entry, width));
  return ops.mux(index, entries);
}

} // namespace gatec::chips
