#pragma once

#include "ir/LogicGraph.h"

#include <array>

namespace gatec {

/// Any function of three operands, which AVX-512 computes in one instruction. Bit 4a + 2b + c of
/// `table` is the result for the operands (a, b, c). A smaller function repeats an operand.
struct TernaryGate {
  uint32_t result = 0;
  std::array<uint32_t, 3> operands = {};
  uint8_t table = 0;

  /// The table of the same function over other operands, which include all that it depends on.
  uint8_t tableOver(const std::array<uint32_t, 3> &others) const;
};

/// The tables of the three operands themselves.
constexpr uint8_t kOperandTables[] = {0xf0, 0xcc, 0xaa};

/// Covers the logic behind `roots` with few such gates, over nodes and in the nodes' order.
std::vector<TernaryGate> coverWithTernaryGates(const LogicGraph &graph, ArrayRef<Signal> roots);

} // namespace gatec
