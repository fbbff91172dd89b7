#pragma once

#include "frontend/PartialDesign.h"

namespace gatec {

struct TruthTable {
  std::string path;
  /// Inputs, then outputs.
  std::vector<Port> ports;
  size_t inputBits = 0;
  size_t outputBits = 0;
  /// Where each row stands in the file.
  std::vector<unsigned> lines;
  /// Row after row, each port from its highest bit down: '0', '1', '-' for either, and in outputs
  /// also 'x' for floating and 'E'.
  std::string digits;

  StringRef row(size_t index) const {
    return StringRef(digits).substr(index * (inputBits + outputBits), inputBits + outputBits);
  }
};

/// Reads a table in any of the forms in docs/tables.md. Prose may stand above and below it.
///
/// A `|` in the header parts inputs from outputs. Without one, columns named as ports in `like`
/// take their directions from those; failing that, the rows must show where the inputs end, by
/// holding every combination or by counting up from 0.
TruthTable readTruthTable(StringRef text, StringRef path, ArrayRef<Port> like = {});

/// Rows that are missing are don't-cares. Rows that contradict each other are refused.
PartialDesign designOfTable(const TruthTable &table);

} // namespace gatec
