#include "passes/netlist/StartingDelays.h"

#include "ir/Builder.h"

namespace gatec {

bool givesStartingLevel(const Module &module, const Cell &cell) {
  return cell.op == Op::OrElse && cell.width == 1 && module[cell.operands[0]].op == Op::Delay &&
         module[cell.operands[1]].op == Op::Constant;
}

void markStartingDelays(Module &module) {
  Builder builder(module);
  for (Value value = 0, end = module.cells.size(); value < end; ++value) {
    if (!givesStartingLevel(module, module[value]))
      continue;
    const Cell delay = module[module[value].operands[0]];
    const bool startsHigh = module[module[value].operands[1]].parameter != 0;
    auto flipped = [&](Value bit) { return startsHigh ? builder.bitNot(bit) : bit; };
    builder.part = delay.part;
    builder.scope = delay.scope;
    const Value input = flipped(delay.operands[0]);
    const Value late = builder.delay(builder.orElse(input, builder.zeros(1)), delay.parameter);
    module[late].trigger = Trigger::Level;
    const Value result = flipped(late);
    module[value].op = Op::Wire;
    module[value].operands = {result};
  }
}

} // namespace gatec
