#pragma once

#include "frontend/chips/Unit.h"

namespace gatec::chips {

/// Chips that share a pinout and a function.
struct ChipRow {
  /// Separated by spaces. A name with a family in it, like 74LS51, wins over the plain one.
  const char *names;
  /// See parsePinout().
  const char *pinout;
  void (*function)(Unit &unit);
  /// What the pinout's plain outputs really are.
  PinRole outputs = PinRole::Output;
};

// The table, in sections.
ArrayRef<ChipRow> gateChips();
ArrayRef<ChipRow> busChips();
ArrayRef<ChipRow> decoderChips();
ArrayRef<ChipRow> arithmeticChips();
ArrayRef<ChipRow> registerChips();
ArrayRef<ChipRow> counterChips();
ArrayRef<ChipRow> ramChips();
ArrayRef<ChipRow> romChips();

} // namespace gatec::chips
