#pragma once

#include "grade/written/Specification.h"

namespace gatec::grade {

struct Formula {
  Column values;
  /// False if words after it were passed over that might have been part of it.
  bool isSure = true;
  /// Its values if `^` stands for AND, where it holds one and could mean either.
  std::optional<Column> otherReading;
};

/// Reads a Boolean formula over the specification's inputs, in any notation in docs/grading.md,
/// with or without a reason after it. Gives nothing if it is no such formula.
std::optional<Formula> readFormula(StringRef text, const Specification &specification);

} // namespace gatec::grade
