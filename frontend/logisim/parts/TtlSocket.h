#pragma once

#include "frontend/chips/Unit.h"
#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

/// One chip of the TTL library on its way to being lowered. Until `lower` runs, a variant may
/// change the chip and the levels that it will see; afterwards, the levels that it gave.
class TtlSocket : public chips::Socket {
public:
  TtlSocket(PartBuilder &part, chips::Chip chip);

  Builder &ops;
  chips::Chip chip;
  /// By pin number. `drawn` is what the wires carry, and `seen` what the chip is told.
  std::vector<Value> drawn, seen, given;

  /// Places the body and the ports, and reads the inputs.
  void plugIn(int height);
  /// x and E read as active on the signals in `active`, and failing that as inactive on those in
  /// `inactive`. Both are lists of words, where "*" is every signal.
  void defineInputs(StringRef inactive, StringRef active);
  void lower() { chip.lower(ops, *this); }
  void driveOutputs(function_ref<unsigned(unsigned pin)> delayOf);

  /// A view of a chip that has no like parts.
  chips::Unit unit() { return {chip, 0, ops, *this}; }
  Value drawnWord(StringRef signal);
  void show(StringRef signal, Value word);

  Value read(const chips::Pin &pin) override { return seen[pin.number]; }
  void drive(const chips::Pin &pin, Value level) override { given[pin.number] = level; }
  /// The library has no analogue switch.
  void join(const chips::Pin &, const chips::Pin &, Value) override {}

private:
  void obeyPowerPins();

  PartBuilder &part;
  std::vector<unsigned> ports;
  Value powered = kNoValue;
};

} // namespace gatec::logisim
