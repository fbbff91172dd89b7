// Moves stages from one network to another, with the transistors that they share.

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

void StageNetwork::copyStack(const StageNetwork &from, Signal original, Signal copy) {
  const Formula &before = from.pullDown(original);
  Stack stack = from.stack(original);
  for (uint64_t &part : MutableArrayRef(stack.parts.data(), stack.size)) {
    unsigned at = 0;
    while (Stack::keyOf(before, at) != part)
      ++at;
    part = Stack::keyOf(pullDown(copy), at);
  }
  modify(copy).stack = stack;
}

void StageNetwork::copyStages(const StageNetwork &from, ArrayRef<Signal> nets, NodeMap &copies) {
  llvm::DenseMap<uint32_t, Signal> groups;
  for (const Signal original : nets) {
    if (!from.isInverter(original))
      copies[original.node()] = addNode();
    const Signal net = copies.of(original);
    if (exists(net))
      continue;
    if (from.isInverter(original))
      ensureExists(net);
    else
      define(net, from.pullDown(original).renamed([&](Signal leaf) { return copies.of(leaf); }));
    if (!from.shares(original))
      continue;
    copyStack(from, original, net);
    const auto [group, isNew] = groups.try_emplace(from.firstSharer(original).code, net);
    if (!isNew)
      joinSharers(net, group->second);
  }
  commit();
}

Bits StageNetwork::append(const StageNetwork &part, ArrayRef<Signal> inputs) {
  NodeMap copies;
  for (uint32_t index = 0; index < part.sourceCount(); ++index)
    copies[source(index).node()] = inputs[index];
  copyStages(part, part.stagesInOrder(), copies);
  Bits results = part.trueOutputs();
  for (Signal &net : results)
    net = copies.of(net);
  return results;
}

void StageNetwork::finish(ArrayRef<Signal> outputs, ArrayRef<uint32_t> flexibleOutputs) {
  flexible = flexibleOutputs;
  for (const Signal net : outputs)
    addOutput(net);
  llvm::append_range(maybeUnread, stagesInOrder());
  dropUnread();
  commit();
}

} // namespace gatec::cmos
