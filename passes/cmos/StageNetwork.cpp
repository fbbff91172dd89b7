#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {
namespace {

constexpr uint32_t kNotLive = ~0U;
constexpr uint32_t kLevelSpacing = 16;
constexpr size_t kLongReaderList = 256;
/// Merging a node can make its readers merge in turn. This bounds that recursion.
constexpr unsigned kMaxMergeDepth = 32;

} // namespace

StageNetwork::StageNetwork(uint32_t sourceCount, const Technology &technology,
                           ArrayRef<uint32_t> givenInverses)
    : rules(technology), sources(sourceCount) {
  for (uint32_t node = 0; node <= sources; ++node)
    existing[addNode().code] = true;
  existing[Signal::constant(true).code] = true;
  for (const uint32_t index : givenInverses)
    existing[(~source(index)).code] = true;
  added.clear();
}

Bits StageNetwork::givenNets() const {
  Bits nets;
  for (const bool inverted : {false, true})
    for (uint32_t index = 0; index < sources; ++index)
      if (const Signal net = source(index).invertedIf(inverted); isGiven(net))
        nets.push_back(net);
  return nets;
}

Formula StageNetwork::valueOf(Signal signal) const {
  const Signal net = driven(signal.node());
  return signal == net ? pullDown(net).complement() : pullDown(net);
}

Bits StageNetwork::stagesInOrder() const {
  std::vector<std::pair<uint32_t, Signal>> byLevel;
  for (Signal net; net.code < stages.size(); ++net.code)
    if (pullDown(net).isValid())
      byLevel.emplace_back(level(net), net);
  llvm::sort(byLevel);
  Bits order;
  llvm::append_range(order, llvm::make_second_range(byLevel));
  return order;
}

Signal StageNetwork::addNode() {
  if (freeNodes.empty()) {
    freeNodes.push_back(nodeLimit());
    for (unsigned polarity = 0; polarity < 2; ++polarity) {
      stages.push_back({.nextSharer = {uint32_t(stages.size())}});
      readerLists.emplace_back();
      existing.push_back(false);
      outputUses.push_back(0);
      searchMarks.push_back(0);
    }
    drivesInverse.push_back(false);
    gateIndex.push_back(kNotLive);
  }
  added.push_back(freeNodes.back());
  freeNodes.pop_back();
  return Signal::ofNode(added.back());
}

void StageNetwork::addOutput(Signal net) {
  ensureExists(net);
  outputNets.push_back(net);
  leftInverted.push_back(false);
  ++outputUses[net.code];
}

Bits StageNetwork::trueOutputs() const {
  Bits nets = outputNets;
  for (const uint32_t index : flexible)
    nets[index] = nets[index].invertedIf(leftInverted[index]);
  return nets;
}

void StageNetwork::setOutput(uint32_t index, Signal net) {
  --outputUses[outputNets[index].code];
  ++outputUses[net.code];
  outputNets[index] = net;
}

StageNetwork::Stage &StageNetwork::modify(Signal net) {
  Stage &stage = stages[net.code];
  if (!stage.isSaved) {
    saved.emplace_back(net, stage);
    stage.isSaved = true;
  }
  return stage;
}

void StageNetwork::link(Signal net) {
  pullDown(net).forEachLeaf([&](Signal leaf) { readerLists[leaf.code].push_back(net); });
}

void StageNetwork::unlink(Signal net) {
  pullDown(net).forEachLeaf([&](Signal leaf) {
    auto &list = readerLists[leaf.code];
    // A short list is part of the price of setFormula.
    work += list.size() / kLongReaderList * kLongReaderList / 2;
    *std::find(list.rbegin(), list.rend(), net) = list.back();
    list.pop_back();
    if (list.empty())
      maybeUnread.push_back(leaf);
  });
}

int StageNetwork::costOf(const Stage &stage) const {
  return rules.stageCost + rules.inputCost * stage.formula.leafCount();
}

void StageNetwork::clear(Signal net) {
  if (!exists(net))
    return;
  leaveSharers(net);
  unlink(net);
  Stage &stage = modify(net);
  totalCost -= costOf(stage);
  stage.formula = {};
  existing[net.code] = false;
  stage.rewired = true;
}

void StageNetwork::ensureExists(Signal net) {
  if (!exists(net))
    setFormula(net, Formula(~net));
}

bool StageNetwork::setFormula(Signal net, const Formula &formula) {
  work += 60 + 12 * formula.size();
  uint32_t lowest = 0;
  formula.forEachLeaf([&](Signal leaf) {
    ensureExists(leaf);
    lowest = std::max(lowest, level(leaf) + 1);
  });
  const bool isNew = !exists(net);
  clear(net);
  Stage &stage = modify(net);
  stage.formula = formula;
  stage.stack.size = 0;
  existing[net.code] = stage.rewired = true;
  totalCost += costOf(stage);
  link(net);
  unshared.push_back(net);
  if (isNew) {
    stage.level = lowest;
    maybeUnread.push_back(net);
  }
  return stage.level >= lowest || raise(net, lowest, net);
}

bool StageNetwork::raise(Signal start, uint32_t level, Signal forbidden) {
  raised.assign({{start, level}});
  for (size_t next = 0; next < raised.size(); ++next) {
    const Signal net = raised[next].first;
    const uint32_t lowest = raised[next].second;
    if (stages[net.code].level >= lowest)
      continue;
    bool loops = false;
    forEachSharer(net, [&](Signal member) {
      work += 20;
      loops |= member == forbidden && next != 0;
      modify(member).level = lowest;
      for (Signal reader : readers(member))
        if (stages[reader.code].level <= lowest)
          raised.emplace_back(reader, lowest + 1);
    });
    if (loops)
      return false;
  }
  return true;
}

bool StageNetwork::define(Signal net, const Formula &formula, unsigned depth) {
  if (!formula.fits(rules))
    return false;
  if (formula.isLeaf())
    return merge(net, ~formula.leaf(), depth);
  if (!setFormula(net, formula))
    return false;
  if (driven(net.node()) == net)
    return true;
  drivesInverse[net.node()] ^= 1;
  flipped.push_back(net.node());
  if (!flexible.empty())
    maybeUnread.push_back(~net);
  if (!readers(~net).empty() || isOutput(~net))
    return setFormula(~net, Formula(net));
  clear(~net);
  return true;
}

bool StageNetwork::merge(Signal net, Signal into, unsigned depth) {
  if (depth > kMaxMergeDepth)
    return false;
  for (const Signal old : {net, ~net}) {
    const Signal now = into.invertedIf(old != net);
    for (uint32_t index = 0; isOutput(old); ++index)
      if (outputNets[index] == old) {
        ensureExists(now);
        savedOutputs.emplace_back(index, old);
        setOutput(index, now);
      }
    // Each round takes a reader off the list, unless all that is left is the node's own inverter.
    for (;;) {
      const auto *found = llvm::find_if(readers(old), [&](Signal it) { return it != ~old; });
      if (found == readers(old).end())
        break;
      const Signal reader = *found;
      if (reader.node() == into.node() ||
          !define(reader, pullDown(reader).substituted(net, Formula(into)), depth + 1))
        return false;
    }
  }
  // A reader of `~net` that fell to one leaf may have handed its own readers back to `net`.
  if (isOutput(net) || llvm::any_of(readers(net), [&](Signal it) { return it != ~net; }))
    return false;
  clear(net);
  clear(~net);
  return true;
}

void StageNetwork::unshare(Signal net) {
  leaveSharers(net);
  unshared.push_back(net);
}

void StageNetwork::leaveInverted(Signal inverter) {
  work += flexible.size();
  for (const uint32_t index : flexible)
    if (outputNets[index] == inverter) {
      savedOutputs.emplace_back(index, inverter);
      setOutput(index, ~inverter);
      leftInverted[index].flip();
      flippedOutputs.push_back(index);
    }
}

void StageNetwork::dropUnread() {
  while (!maybeUnread.empty()) {
    const Signal net = maybeUnread.back();
    maybeUnread.pop_back();
    if (isOutput(net) && isInverter(net) && readers(net).empty())
      leaveInverted(net);
    if (pullDown(net).isValid() && readers(net).empty() && !isOutput(net))
      clear(net);
  }
}

bool StageNetwork::settle(int limit, Random &random) {
  dropUnread();
  if (!rules.sharing || !rules.complementary)
    return totalCost <= limit;
  llvm::erase_if(unshared, [&](Signal net) { return !exists(net); });
  // A stage seldom saves more than two, so the search stops once even that would not be enough.
  int hope = 2 * unshared.size();
  for (const Signal net : unshared) {
    if (totalCost - hope > limit)
      return false;
    hope -= 2;
    if (!shares(net))
      share(net, random);
  }
  return totalCost <= limit;
}

void StageNetwork::commit() {
  for (const uint32_t node : added) {
    gateIndex[node] = liveGates.size();
    liveGates.push_back(node);
  }
  auto retireIfDead = [&](uint32_t node) {
    if (gateIndex[node] == kNotLive || isLive(node))
      return;
    gateIndex[liveGates.back()] = gateIndex[node];
    liveGates[gateIndex[node]] = liveGates.back();
    liveGates.pop_back();
    gateIndex[node] = kNotLive;
    freeNodes.push_back(node);
  };
  llvm::for_each(added, retireIfDead);
  for (const auto &entry : saved) {
    Stage &stage = stages[entry.first.code];
    stage.isSaved = stage.rewired = false;
    retireIfDead(entry.first.node());
  }
  committedCost = totalCost;
  endEdit();
}

void StageNetwork::rollBack() {
  for (const auto &[net, before] : saved) {
    const bool rewired = stages[net.code].rewired;
    if (rewired)
      unlink(net);
    stages[net.code] = before;
    existing[net.code] = before.formula.isValid();
    if (rewired)
      link(net);
  }
  for (const auto &[index, net] : llvm::reverse(savedOutputs))
    setOutput(index, net);
  for (const uint32_t node : flipped)
    drivesInverse[node] ^= 1;
  for (const uint32_t index : flippedOutputs)
    leftInverted[index].flip();
  llvm::append_range(freeNodes, added);
  totalCost = committedCost;
  endEdit();
}

void StageNetwork::endEdit() {
  saved.clear();
  savedOutputs.clear();
  added.clear();
  flipped.clear();
  flippedOutputs.clear();
  maybeUnread.clear();
  unshared.clear();
}

void StageNetwork::respaceLevels() {
  std::vector<bool> done(stages.size());
  for (const Signal net : stagesInOrder()) {
    if (done[net.code])
      continue;
    uint32_t highest = 0;
    forEachSharer(net, [&](Signal member) {
      pullDown(member).forEachLeaf([&](Signal leaf) { highest = std::max(highest, level(leaf)); });
    });
    forEachSharer(net, [&](Signal member) {
      stages[member.code].level = highest + kLevelSpacing;
      done[member.code] = true;
    });
  }
}

} // namespace gatec::cmos
