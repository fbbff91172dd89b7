#include "passes/cmos/Paths.h"

namespace gatec::cmos {

Signal Paths::conductsBelow(Joint joint) {
  Signal any = Signal::constant(false);
  for (const Switch &part : graph.below(joint, side))
    any = conditions.either(any, conditions.both(isOn(part.gate), reachesRail(part.source)));
  return any;
}

Signal Paths::reachesRail(Joint joint) {
  return graph.isInner(joint) ? conductsBelow(joint) : isPulled(joint);
}

Signal Paths::unmetAt(Joint joint) {
  if (!graph.isInner(joint))
    return conditions.both(isPulled(joint), ~conductsBelow(joint));
  Signal any = Signal::constant(false);
  for (const Switch &part : graph.above(joint, side))
    any = conditions.either(any, conditions.both(isOn(part.gate), unmetAt(part.drain)));
  return any;
}

Signal Paths::leak(Joint joint, bool onwards) {
  if (!graph.isInner(joint))
    return isPulled(joint).invertedIf(!onwards);
  Signal any = Signal::constant(false);
  if (llvm::is_contained(passed, joint) || conditions.isFull())
    return any;
  passed.push_back(joint);
  for (const bool down : {false, true})
    for (const Switch &part : down ? graph.below(joint, side) : graph.above(joint, side)) {
      const Signal rest = leak(down ? part.source : part.drain, onwards);
      any = conditions.either(any, down == onwards ? conditions.both(isOn(part.gate), rest) : rest);
    }
  passed.pop_back();
  return any;
}

} // namespace gatec::cmos
