#pragma once

// What the parts that hold state share.

#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

/// When a part takes a new value.
struct Clocking {
  /// With a Level trigger, 1 while the part is transparent, and never x or E.
  Value clock = kNoValue;
  Trigger trigger = Trigger::Rising;

  /// A Register, or a Latch, with the other controls of `inputs`.
  Value store(Builder &ops, RegisterInputs inputs) const;
  void write(Builder &ops, unsigned memory, WriteInputs inputs) const;
};

/// The clock port, as the "trigger" attribute reads it.
Clocking clockInput(PartBuilder &part, Point at);
/// The same, for a part that only edges can trigger.
Clocking edgeInput(PartBuilder &part, Point at);

/// A wrapping count of the clock's edges at which `enable` is 1.
Value countEdges(Builder &ops, Clocking clocking, Value enable, unsigned width);

/// Whether a part has Logisim's small box, and not the IEC symbol that evolution brought.
bool hasClassicShape(const Settings &part);

/// Logisim-ITA may turn a chip select upside down. It is 1 when unwired.
Value chipSelect(PartBuilder &part, Point at);

} // namespace gatec::logisim
