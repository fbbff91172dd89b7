#pragma once

#include "ir/Netlist.h"

namespace gatec::verilog {

/// Sets the inputs, ticks, and checks the outputs. Before the first row, the inputs rest.
struct BenchRow {
  /// By port. An output's undefined bits are not checked.
  std::vector<Word> values;
  uint64_t ticks = 0;
  /// Return to the state after power-up first.
  bool restarts = false;
};

/// Rows from gatec's own simulation: every input of a small circuit without state, and otherwise a
/// seeded random walk.
std::vector<BenchRow> simulatedRows(const Design &design);

/// A bench that prints each mismatch, and ends in $fatal if there was one.
void writeTestbench(const Design &design, ArrayRef<BenchRow> rows, raw_ostream &out);

/// Whether the outputs may depend on more than the present inputs.
bool mayRemember(const Design &design);

} // namespace gatec::verilog
