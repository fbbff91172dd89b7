#pragma once

#include "frontend/chips/Chips.h"

namespace gatec::chips {

/// Reads a pinout: one word for each pin, from pin 1 up, spelt `[unit][~]SIGNAL[bit][role]`.
/// `D0-3` stands for four pins. The role is `>` for an output, `^` tri-state, `_` open collector,
/// `*` bidirectional, `=` switched and nothing for an input. VCC, GND and NC are what they say.
std::vector<Pin> parsePinout(StringRef pinout);

/// One of a package's like parts, as its function sees it. Signals are active high here, whatever
/// they are on the pins, so that one function serves every polarity and drive of a family.
class Unit {
public:
  Unit(const Chip &chip, unsigned number, Builder &ops, Socket &socket)
      : ops(ops), socket(socket), chip(chip), number(number) {}

  Builder &ops;
  Socket &socket;

  /// The pins of a signal, lowest bit first.
  SmallVector<const Pin *, 8> pins(StringRef signal) const;
  bool has(StringRef signal) const { return !pins(signal).empty(); }

  SmallVector<Value, 8> bits(StringRef signal);
  Value in(StringRef signal);
  /// Whether every pin of a signal is active; 1 if the chip has none.
  Value all(StringRef signal);
  /// Whether some pin of a signal is active; 0 if the chip has none.
  Value any(StringRef signal);

  /// Gives each pin of a signal its bit of `value`. Pins that can float do so unless `enable` is
  /// 1, which by default it is while all of "OE" is active.
  void out(StringRef signal, Value value, Value enable = kNoValue);

  /// A register whose `next` value may depend on what it holds. Unless `controls` give a clock,
  /// the signal `clock` is it, on the falling edge if active low.
  Value state(unsigned width, RegisterInputs controls, function_ref<Value(Value)> next,
              StringRef clock = "CLK");
  Value store(RegisterInputs controls, StringRef clock = "CLK");

  /// The name for this unit's state, such as "U7" or "U7_2".
  std::string name() const;

private:
  const Chip &chip;
  unsigned number;
};

/// `a` moved one place up, with `bit` as its lowest; or down, with `bit` as its highest.
Value shiftUp(Builder &ops, Value a, Value bit);
Value shiftDown(Builder &ops, Value a, Value bit);
/// `width` bits, all 0 but that bit number `index` is `enable`.
Value oneHot(Builder &ops, Value index, Value enable, unsigned width);
/// The entry of `table` numbered `index`, which must have one for every value.
Value lookUp(Builder &ops, Value index, ArrayRef<uint8_t> table, unsigned width);

/// Lit segments of the digits 0 to F, with segment a as bit 0.
inline constexpr uint8_t kHexadecimalFont[16] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07,
                                                 0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71};

} // namespace gatec::chips
