#include "passes/cmos/SwitchGraph.h"

#include "passes/cmos/Layout.h"

namespace gatec::cmos {
namespace {

constexpr Connective kSides[] = {Connective::And, Connective::Or};
constexpr uint32_t kJointSpacing = 16;
/// An edit that would move more levels than this is not worth its time.
constexpr size_t kMaxRaised = 4000;

template <typename List, typename Item>
void eraseOne(List &list, const Item &item) {
  *std::find(list.rbegin(), list.rend(), item) = list.back();
  list.pop_back();
}

} // namespace

SwitchGraph::SwitchGraph(const StageNetwork &network)
    : network(&network), firstInner(2 * network.nodeLimit()), joints(firstInner) {
  const MappedLogic logic = layOutTransistors(network);
  Bits jointOfNet{Signal::constant(false), Signal::constant(true)};
  llvm::append_range(jointOfNet, network.givenNets());
  const Bits order = network.stagesInOrder();
  llvm::append_range(jointOfNet, order);
  while (jointOfNet.size() < logic.netCount)
    jointOfNet.push_back(addJoint());
  for (auto [net, stage] : llvm::zip(order, logic.stages))
    for (const Connective side : kSides)
      for (const MappedSwitch &part : side == Connective::And ? stage.pullDown : stage.pullUp) {
        link({side, jointOfNet[part.gate], jointOfNet[part.drain], jointOfNet[part.source]});
        joints[jointOfNet[part.drain].code].level = network.level(net);
      }
  commit();
}

unsigned SwitchGraph::height(Joint joint, Connective side, unsigned most) const {
  unsigned highest = 0;
  for (const Switch &part : below(joint, side))
    highest = std::max(highest, most == 0 ? 1 : 1 + height(part.source, side, most - 1));
  return highest;
}

unsigned SwitchGraph::depth(Joint joint, Connective side) const {
  unsigned deepest = 0;
  for (const Switch &part : above(joint, side))
    deepest = std::max(deepest, 1 + depth(part.drain, side));
  return deepest;
}

Joint SwitchGraph::addJoint() {
  if (freeJoints.empty()) {
    freeJoints.push_back({uint32_t(joints.size())});
    joints.emplace_back();
  }
  addedJoints.push_back(freeJoints.back());
  freeJoints.pop_back();
  joints[addedJoints.back().code].level = 0;
  return addedJoints.back();
}

void SwitchGraph::link(const Switch &part) {
  work += 30;
  ++total;
  joints[part.drain.code].below[size_t(part.side)].push_back(part);
  if (!part.source.isConstant())
    joints[part.source.code].above[size_t(part.side)].push_back(part);
  if (!network->isGiven(part.gate))
    joints[part.gate.code].controlled.push_back(part.drain);
}

void SwitchGraph::unlink(const Switch &part) {
  work += 30;
  --total;
  eraseOne(joints[part.drain.code].below[size_t(part.side)], part);
  if (!part.source.isConstant())
    eraseOne(joints[part.source.code].above[size_t(part.side)], part);
  if (!network->isGiven(part.gate))
    eraseOne(joints[part.gate.code].controlled, part.drain);
}

bool SwitchGraph::raise(Joint start, uint32_t level, Joint forbidden) {
  const size_t kept = oldLevels.size();
  raised.assign({{start, level}});
  for (size_t next = 0; next < raised.size(); ++next) {
    const Joint joint = raised[next].first;
    const uint32_t lowest = raised[next].second;
    Links &links = joints[joint.code];
    if (links.level >= lowest)
      continue;
    if (joint == forbidden || next > kMaxRaised) {
      restoreLevels(kept);
      return false;
    }
    work += 25;
    oldLevels.emplace_back(joint, std::exchange(links.level, lowest));
    auto lift = [&](Joint other, uint32_t to) {
      if (joints[other.code].level < to)
        raised.emplace_back(other, to);
    };
    forEachNeighbour(joint, [&](Joint other) { lift(other, lowest); });
    for (const Joint reader : links.controlled)
      lift(reader, lowest + 1);
  }
  return true;
}

void SwitchGraph::restoreLevels(size_t kept) {
  for (; oldLevels.size() > kept; oldLevels.pop_back())
    joints[oldLevels.back().first.code].level = oldLevels.back().second;
}

bool SwitchGraph::align(Joint a, Joint b) {
  if (a.isConstant() || b.isConstant())
    return true;
  if (joints[a.code].level > joints[b.code].level)
    std::swap(a, b);
  return raise(a, joints[b.code].level, b);
}

bool SwitchGraph::add(const Switch &part) {
  if (!align(part.drain, part.source))
    return false;
  link(part);
  steps.push_back({part, true});
  return raise(part.drain, joints[part.gate.code].level + 1, part.gate);
}

void SwitchGraph::remove(Switch part) {
  unlink(part);
  steps.push_back({part, false});
}

bool SwitchGraph::isUsed(Joint joint) const {
  const Links &links = joints[joint.code];
  return !links.above[0].empty() || !links.above[1].empty() || !links.controlled.empty() ||
         (!isInner(joint) && network->isOutput(joint));
}

void SwitchGraph::dropUnused(bool withStages) {
  // Dropping adds to the steps.
  for (size_t next = 0; next < steps.size(); ++next) {
    const Switch part = steps[next].part;
    for (const Joint joint : {part.source, part.gate}) {
      const Links &links = joints[joint.code];
      const bool isGone = links.below[0].empty() && links.below[1].empty();
      if (isGone || (!withStages && !isInner(joint)) || isUsed(joint))
        continue;
      for (const Connective side : kSides)
        while (!below(joint, side).empty())
          remove(below(joint, side).back());
      if (isInner(joint))
        droppedJoints.push_back(joint);
    }
  }
}

void SwitchGraph::commit() {
  llvm::append_range(freeJoints, droppedJoints);
  steps.clear();
  oldLevels.clear();
  addedJoints.clear();
  droppedJoints.clear();
}

void SwitchGraph::rollBack() {
  for (const Step &step : llvm::reverse(steps))
    step.wasAdded ? unlink(step.part) : link(step.part);
  restoreLevels(0);
  droppedJoints = addedJoints;
  commit();
}

Bits SwitchGraph::jointsInOrder() const {
  std::vector<std::pair<uint32_t, Joint>> byLevel;
  for (Joint joint; joint.code < joints.size(); ++joint.code)
    if (!below(joint, Connective::And).empty() || !below(joint, Connective::Or).empty())
      byLevel.emplace_back(joints[joint.code].level, joint);
  llvm::sort(byLevel);
  Bits order;
  llvm::append_range(order, llvm::make_second_range(byLevel));
  return order;
}

void SwitchGraph::respaceLevels() {
  std::vector<bool> done(joints.size());
  Bits group;
  auto include = [&](Joint joint) {
    if (!done[joint.code])
      group.push_back(joint);
    done[joint.code] = true;
  };
  for (const Joint first : jointsInOrder()) {
    work += 150;
    group.clear();
    include(first);
    uint32_t highest = 0;
    for (size_t next = 0; next < group.size(); ++next) {
      forEachNeighbour(group[next], include);
      for (const Connective side : kSides)
        for (const Switch &part : below(group[next], side))
          highest = std::max(highest, joints[part.gate.code].level);
    }
    for (const Joint joint : group)
      joints[joint.code].level = highest + kJointSpacing;
  }
}

} // namespace gatec::cmos
