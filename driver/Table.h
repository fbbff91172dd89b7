#pragma once

#include "ir/Netlist.h"

namespace gatec {

struct TableOptions {
  bool csv = false;
  /// Leave the bit-parallel engine out, to check it.
  bool simulateOnly = false;
};

constexpr unsigned kMaxTableInputBits = 32;

/// Writes the truth table, with the first input's top bit changing slowest. Each row starts from
/// power-up. Where the design oscillates its outputs are E, and the first such case is returned.
std::optional<Diagnostic> writeTruthTable(const Design &design, const TableOptions &options,
                                          raw_ostream &out);

} // namespace gatec
