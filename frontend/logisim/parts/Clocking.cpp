#include "frontend/logisim/parts/Clocking.h"

#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {

Value Clocking::store(Builder &ops, RegisterInputs inputs) const {
  inputs.clock = clock;
  inputs.trigger = trigger;
  if (trigger != Trigger::Level)
    return ops.flipFlop(inputs);
  Value open = inputs.enable == kNoValue ? clock : ops.bitAnd({clock, inputs.enable});
  Value data = inputs.data;
  for (const auto &[force, to] :
       {std::pair(inputs.load, inputs.loadData), {inputs.clear, ops.zeros(ops.width(data))}}) {
    if (force == kNoValue)
      continue;
    open = ops.bitOr({open, force});
    data = ops.choose(force, to, data);
  }
  return ops.latch(open, data, inputs.initial);
}

void Clocking::write(Builder &ops, unsigned memory, WriteInputs inputs) const {
  inputs.trigger = trigger;
  if (trigger == Trigger::Level)
    inputs.enable = ops.bitAnd({clock, inputs.enable});
  else
    inputs.clock = clock;
  ops.writeMemory(memory, inputs);
}

Clocking clockInput(PartBuilder &part, Point at) {
  const StringRef trigger = part.choice("trigger", {"rising", "falling", "high", "low"});
  const Value clock = part.input(at, 1, "clock");
  if (trigger == "high" || trigger == "low")
    return {trigger == "high" ? part.ops().isOne(clock) : isZero(part.ops(), clock),
            Trigger::Level};
  return {clock, trigger == "rising" ? Trigger::Rising : Trigger::Falling};
}

Clocking edgeInput(PartBuilder &part, Point at) {
  const Clocking clocking = clockInput(part, at);
  if (clocking.trigger == Trigger::Level)
    part.refuseValue("trigger");
  return clocking;
}

Value countEdges(Builder &ops, Clocking clocking, Value enable, unsigned width) {
  const Value count = ops.wire(width);
  const Value next = ops.binary(Op::Add, count, ops.constant(1, width));
  ops.connect(count, clocking.store(ops, {.data = next, .enable = enable}));
  return count;
}

bool hasClassicShape(const Settings &part) {
  const Version &version = part.version();
  return !version.isEvolution() ||
         part.text("appearance", version.isHolyCross() ? "classic" : "") == "classic";
}

Value chipSelect(PartBuilder &part, Point at) {
  const Version &version = part.version();
  const bool usuallyLow = version.isEvolution() || (version.isIta() && version.since(2, 11, 5));
  if (part.text("Select", usuallyLow ? "low" : "high") == "low")
    return part.ops().bitNot(part.activeIfOne(at, "select"));
  return part.activeUnlessZero(at, "select");
}

} // namespace gatec::logisim
