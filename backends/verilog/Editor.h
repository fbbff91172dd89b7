#pragma once

#include "ir/Builder.h"

namespace gatec::verilog {

/// Neighbouring bits of a word that all come from one bit.
struct BitRun {
  unsigned low;
  unsigned width;
  Value bit;
};

/// Changes a module in place. removeDead() or simplify() tidies up afterwards.
class Editor : public Builder {
public:
  using Builder::Builder;

  /// Calls `edit` with a copy of each cell that exists now. New cells are credited to its part.
  void forEachCell(function_ref<void(Value, const Cell &)> edit);
  /// Whatever read `value` now reads `replacement`, which takes its name.
  void replace(Value value, Value replacement);

  /// What a chain of Wire cells leads to.
  Value driver(Value value) const;
  bool is(Value value, Op op) const { return module[value].op == op; }
  bool isZero(Value value) const { return module.constant(value) == 0U; }
  /// The bit that `value` repeats or is, or kNoValue.
  Value repeatedBit(Value value);

  /// These three look through what they are given, as far as they can.
  Value bits(Value value, unsigned low, unsigned width);
  Value invert(Value value);
  Value both(Value a, Value b);

  SmallVector<BitRun, 4> runsOf(Value word);
};

/// Where an input port stands among the operands of an instance.
size_t argumentPosition(const Module &module, unsigned port);

/// One instance of a module, and the cells that read its outputs.
struct Placement {
  Module *parent;
  Value instance;
  SmallVector<Value, 4> outputs;
};

/// By module: where it is placed.
std::vector<std::vector<Placement>> findPlacements(Design &design);

/// Gives each module that holds state, or holds a module that does, a new last input. Returns its
/// cell in each module, or kNoValue.
std::vector<Value> addInputForState(Design &design, StringRef name);

} // namespace gatec::verilog
