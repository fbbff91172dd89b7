#pragma once

#include "ir/Llvm.h"

#include <functional>

namespace gatec::test {

using PinList = std::initializer_list<unsigned>;

/// A chip's pins by number, as a model written from the data sheet sees them.
class ModelPins {
public:
  bool operator[](unsigned pin) const { return now >> pin & 1; }
  bool was(unsigned pin) const { return before >> pin & 1; }
  bool rose(unsigned pin) const { return (*this)[pin] && !was(pin); }
  bool fell(unsigned pin) const { return !(*this)[pin] && was(pin); }
  /// Lists of pins start at the lowest bit.
  unsigned word(PinList pins) const;
  void put(PinList pins, unsigned value, bool driven = true);

  uint64_t now = 0;
  uint64_t before = 0;
  /// '0', '1' or 'x' for each pin that the model has put.
  std::string expected = std::string(64, '?');
};

/// Changes one input at a time, at random, and compares the chip with `model` after each change.
/// The pins in `restHigh` and `restLow` are seldom otherwise. Returns the first difference, if any.
std::string differenceFromModel(StringRef chip, const std::function<void(ModelPins &)> &model,
                                PinList restHigh = {}, PinList restLow = {}, unsigned steps = 4000);

} // namespace gatec::test
