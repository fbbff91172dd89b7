#pragma once

// Decides which cells get a statement of their own, and which fold into an expression.

#include "ir/Netlist.h"

namespace gatec::verilog {

enum class Form : uint8_t {
  Dead,
  Inline,    ///< Written out wherever it is read.
  Net,       ///< Has a name: an input, a register, or `wire name = ...;`.
  Piecewise, ///< A concatenation with a name, assigned a slice at a time.
  Unpacked,  ///< Assigned to its two slices: `assign {carry, sum} = ...;`.
  Target,    ///< A net that an instance or an Unpacked cell drives.
  Piece,     ///< A Target that is spelt as a slice of the Piecewise cell that reads it.
  Action,    ///< An instance or a change to a memory. It has no value.
};

struct Layout {
  explicit Layout(const Module &module);

  /// The live cells, each after its operands unless a loop or some state is between them.
  std::vector<Value> order;
  /// The rest are indexed by cell.
  std::vector<Form> forms;
  /// A cell that reads another twice is listed twice.
  std::vector<SmallVector<Value, 2>> readers;
  std::vector<bool> drivesPort;
  /// Read before its place in `order`, so declared ahead.
  std::vector<bool> closesLoop;

  bool isInline(Value value) const { return forms[value] == Form::Inline; }
};

inline bool floatsBitByBit(const Module &module, const Cell &cell) {
  return cell.op == Op::TriState && module[cell.operands[0]].width > 1;
}

/// Whether a multiplexer has so many different arms that it reads best as `case`.
bool isCase(const Cell &cell);

} // namespace gatec::verilog
