#include "passes/netlist/SplitLoops.h"

#include "ir/Builder.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ResolveValues.h"

#include <llvm/ADT/DenseMap.h>

namespace gatec {
namespace {

class LoopSplitter {
public:
  explicit LoopSplitter(Module &module) : module(module) {}

  bool run() {
    const std::vector<std::vector<Value>> loops = findLoops(module);
    for (const std::vector<Value> &loop : loops)
      for (Value value : loop)
        if (module[value].width > 1 && worksBitByBit(module[value].op))
          reserveBits(value);
    for (const std::vector<Value> &loop : loops)
      for (Value value : loop)
        if (bits.count(value) || module[value].op == Op::Slice)
          split(value);
    return !loops.empty();
  }

private:
  static bool worksBitByBit(Op op) { return (op >= Op::Wire && op <= Op::Mux) || op == Op::Delay; }

  void reserveBits(Value value) {
    ops.part = module[value].part;
    ops.scope = module[value].scope;
    for (unsigned index = 0; index < module[value].width; ++index)
      bits[value].push_back(ops.wire(1));
  }

  void split(Value value) {
    const Cell cell = module[value];
    ops.part = cell.part;
    ops.scope = cell.scope;
    SmallVector<Value, 4> pieces = bits.lookup(value);
    if (pieces.empty())
      pieces.push_back(ops.wire(1));
    for (unsigned index = 0; index < cell.width; ++index)
      ops.connect(pieces[index], computeBit(cell, index));
    module[value].op = Op::Concat;
    module[value].parameter = 0;
    module[value].operands = pieces;
  }

  Value bitOf(Value value, unsigned index) {
    const auto found = bits.find(value);
    return found == bits.end() ? ops.bit(value, index) : found->second[index];
  }

  Value computeBit(const Cell &cell, unsigned index) {
    const Value first = cell.operands[0];
    if (cell.op == Op::Slice)
      return bitOf(first, cell.parameter + index);
    if (cell.op == Op::SignExtend)
      return bitOf(first, std::min(index, ops.width(first) - 1));
    if (cell.op == Op::Concat) {
      const Value *piece = cell.operands.begin();
      while (index >= ops.width(*piece))
        index -= ops.width(*piece++);
      return bitOf(*piece, index);
    }
    SmallVector<Value, 8> operands;
    for (Value operand : cell.operands)
      operands.push_back(cell.op == Op::Mux && operands.empty() ? operand : bitOf(operand, index));
    return ops.make(cell.op, 1, operands, cell.parameter);
  }

  Module &module;
  Builder ops{module};
  llvm::DenseMap<Value, SmallVector<Value, 4>> bits;
};

} // namespace

Design splitLoops(Design design) {
  bool changed = false;
  for (Module &module : design.modules)
    changed |= LoopSplitter(module).run();
  return changed ? simplify(std::move(design)) : std::move(design);
}

} // namespace gatec
