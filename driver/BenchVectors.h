#pragma once

#include "backends/verilog/Testbench.h"

namespace gatec {

/// Reads test vectors or a truth table as the rows of a Verilog test bench.
std::vector<verilog::BenchRow> readBenchRows(const Design &design, StringRef path);

} // namespace gatec
