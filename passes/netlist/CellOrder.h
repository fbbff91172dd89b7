#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Says which cells count as sources, whose operands need not come first.
using SourceTest = function_ref<bool(Op)>;

/// Sources for settled logic: stored values, and what comes out of an instance.
inline bool startsSettledLogic(Op op) { return holdsValue(op) || op == Op::Instance; }

/// Sources for logic in which Previous counts as the briefest of delays.
inline bool storesData(Op op) { return op == Op::Register || op == Op::Latch; }

struct CellOrder {
  /// Every cell, after its operands as far as loops allow.
  std::vector<Value> cells;
  /// The cells that are read before their turn. Each loop holds at least one.
  std::vector<Value> loopHeads;
};

CellOrder orderCells(const Module &module, SourceTest isSource = startsSettledLogic);

/// The groups of cells that each reach one another through operands.
std::vector<std::vector<Value>> findLoops(const Module &module,
                                          SourceTest isSource = startsSettledLogic);

/// The cells that read each cell, once for each operand.
class Readers {
public:
  explicit Readers(const Module &module);
  ArrayRef<Value> of(Value value) const {
    return ArrayRef<Value>(readers).slice(starts[value], starts[value + 1] - starts[value]);
  }

private:
  std::vector<uint32_t> starts;
  std::vector<Value> readers;
};

} // namespace gatec
