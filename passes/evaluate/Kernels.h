#pragma once

// The loops that run on the widest SIMD unit that the processor has.

#include "passes/evaluate/Lanes.h"
#include "passes/evaluate/TernaryCover.h"

namespace gatec {

/// The signals behind 64 characters of each row of a block, transposed.
struct CharacterBits {
  Lanes value[64];
  Lanes undefined[64];
  Lanes floating[64];
};

struct Kernels {
  void (*interpretGates)(ArrayRef<TernaryGate> gates, Lanes *slots);
  /// Turns 64 signals into rows, or back: bit j of word w of element i changes places with bit i
  /// of word w of element j. So row r of the block is word r / 64 of element r % 64.
  void (*transposeLanes)(Lanes *sixtyFour);
  /// Writes kLanes copies of `zeroRow`, with 1, E or x in place of a 0 where `bits` say so. Both
  /// `zeroRow` and `out` need 64 spare bytes after their ends.
  void (*spellRows)(StringRef zeroRow, const CharacterBits *bits, bool hasUndefined, char *out);
};

/// Each version that this processor can run, fastest first.
SmallVector<Kernels, 3> supportedKernels();

} // namespace gatec
