#pragma once

#include "ir/Netlist.h"
#include "ir/portable/TableText.h"

namespace gatec {

struct FailedRow {
  struct Input {
    unsigned port;
    Word value;
  };
  struct Mismatch {
    unsigned port;
    /// In binary, with '-' for a bit that may be either.
    std::string expected;
    Word actual;
  };
  unsigned line = 0;
  /// The inputs that have a column. Where the row left bits open, the least values that fail.
  std::vector<Input> inputs;
  /// Every output that is wrong. If the design oscillates, all are E.
  std::vector<Mismatch> mismatches;
};

struct VectorResults {
  uint64_t passed = 0;
  uint64_t failed = 0;
  /// The first few, in the file's order.
  std::vector<FailedRow> failures;
  /// By port, in how many rows it was wrong.
  std::vector<uint64_t> failuresByPort;
  /// The first, if the design oscillated.
  std::optional<Diagnostic> oscillation;
};

struct VectorOptions {
  uint64_t mostFailuresKept = 20;
  /// Leave the bit-parallel engine out, to check it.
  bool simulateOnly = false;
  /// Outputs whose columns are passed over.
  std::vector<unsigned> unchecked;
};

/// Runs test vectors or a truth table, in memory that does not grow with their number. A file
/// with no rows is refused. `path` is only for messages.
VectorResults runVectors(const Design &design, TableLines lines, StringRef path,
                         const VectorOptions &options = {});

/// The outputs that the vectors have a column for.
std::vector<std::string> testedOutputs(ArrayRef<Port> ports, TableLines lines, StringRef path);

/// A word in binary, with x and E.
std::string spellWord(Word word, unsigned width);

} // namespace gatec
