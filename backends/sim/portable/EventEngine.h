#pragma once

#include "backends/sim/portable/EventNode.h"
#include "backends/sim/portable/IndexSet.h"
#include "backends/sim/portable/MemoryStore.h"

#include <algorithm>

namespace gatec {

/// Runs a flat netlist with all four values and every delay.
class EventEngine {
public:
  /// State that was triggered, or a delay that changed, timed from the start of a settle().
  struct Change {
    uint32_t node;
    uint32_t time;
  };
  /// Where to record changes, if anywhere.
  std::vector<Change> *log = nullptr;
  bool logsDelays = false;

  /// `code` holds, for each node, op | width << 8 | trigger << 16, the parameter's low and high
  /// halves, the number of operands, and the operands. Logic comes first, each node after its
  /// operands; then state, with memory clears before writes; then delays.
  EventEngine(const uint32_t *code, uint32_t nodeCount, uint32_t stepLimit)
      : values(nodeCount), changeCounts(nodeCount), stepLimit(stepLimit), dirty(nodeCount) {
    uint64_t longestDelay = 0;
    for (uint32_t index = 0; index < nodeCount; ++index, code += 4 + code[3]) {
      const Op op = static_cast<Op>(code[0] & 255);
      nodes.push_back({op, static_cast<uint8_t>(code[0] >> 8), static_cast<Trigger>(code[0] >> 16),
                       code[3], code + 4, code[1] | uint64_t{code[2]} << 32});
      firstDelay += op != Op::Delay;
      firstState += op != Op::Delay && !holdsValue(op) && !changesMemory(op);
      if (op == Op::Delay)
        longestDelay = std::max(longestDelay, nodes.back().parameter);
    }
    wheel.resize(longestDelay + 1);
    linkReaders();
    reset();
  }

  /// Returns to the moment before power-up. The caller sets the inputs and fills the memories.
  void reset() {
    for (uint32_t index = 0; index < nodes.size(); ++index) {
      const EventNode &node = nodes[index];
      values[index] = node.op == Op::Delay  ? Word::allFloating(node.width)
                      : holdsValue(node.op) ? Word{node.parameter}
                                            : Word{};
      if (node.op != Op::Input)
        dirty.insert(index);
    }
    promised.assign(values.begin() + firstDelay, values.end());
    clockLevels.assign(firstDelay - firstState, kNoLevel);
    for (std::vector<Event> &events : wheel)
      events.clear();
    busySlots = IndexSet(static_cast<uint32_t>(wheel.size()));
  }

  Word get(uint32_t node) const {
    const Word &word = values[node];
    return {word.value & ~word.undefined, word.undefined, word.floating};
  }

  /// Sets an input or a stored value.
  void set(uint32_t node, Word word) {
    if (values[node] == word)
      return;
    values[node] = word;
    ++changeCounts[node];
    for (uint32_t at = firstReader[node], end = firstReader[node + 1]; at != end; ++at)
      dirty.insert(readers[at]);
  }

  /// Call after changing a memory from outside.
  void touchMemory(uint64_t memory) {
    if (memory < memoryUsers.size())
      for (const uint32_t user : memoryUsers[memory])
        if (nodes[user].op == Op::MemoryRead)
          dirty.insert(user);
  }

  /// Runs until nothing changes. Returns false if that takes too many steps.
  bool settle(MemoryStore *memories) { return run(memories, true); }
  /// Brings the logic into line with stored values that were set from outside, storing nothing.
  void catchUp(MemoryStore *memories) { run(memories, false); }

  /// How often a node has changed since forgetChanges(), modulo 2^32.
  uint32_t changes(uint32_t node) const { return changeCounts[node]; }
  void forgetChanges() { changeCounts.assign(changeCounts.size(), 0); }

  /// Node evaluations so far.
  uint64_t work() const { return evaluations; }

private:
  static constexpr uint8_t kNoLevel = 2;

  struct Event {
    uint32_t node;
    Word word;
  };

  void linkReaders() {
    firstReader.resize(nodes.size() + 1);
    for (const EventNode &node : nodes)
      for (uint32_t pin = 0; pin < node.operandCount; ++pin)
        ++firstReader[node.operands[pin]];
    for (size_t index = 1; index < firstReader.size(); ++index)
      firstReader[index] += firstReader[index - 1];
    readers.resize(firstReader.back());
    for (uint32_t index = 0; index < nodes.size(); ++index) {
      const EventNode &node = nodes[index];
      for (uint32_t pin = 0; pin < node.operandCount; ++pin)
        readers[--firstReader[node.operands[pin]]] = index;
      if (usesMemory(node.op)) {
        memoryUsers.resize(std::max<size_t>(memoryUsers.size(), node.parameter + 1));
        memoryUsers[node.parameter].push_back(index);
      }
    }
  }

  template <typename Visit>
  void drain(uint32_t from, uint32_t end, Visit visit) {
    for (; (from = dirty.take(from, end)) != IndexSet::kNone; ++evaluations)
      visit(from, nodes[from]);
  }

  bool run(MemoryStore *memories, bool storing) {
    time = 0;
    for (uint32_t steps = 0; steps < stepLimit; ++steps) {
      drain(0, firstState, [&](uint32_t index, const EventNode &node) {
        set(index, node.op == Op::MemoryRead ? read(node, memories)
                                             : evaluate(node, nodes.data(), values.data()));
      });
      if (sampleState(memories, storing))
        continue;
      drain(firstDelay, static_cast<uint32_t>(nodes.size()),
            [&](uint32_t index, const EventNode &node) { schedule(index, node); });
      if (!advance())
        return true;
    }
    return false;
  }

  Word read(const EventNode &node, const MemoryStore *memories) const {
    const Word &address = values[node.operands[0]];
    return {memories[node.parameter].read(address.value),
            address.undefined ? lowMask(node.width) : 0};
  }

  bool isOne(const EventNode &node, unsigned pin) const {
    const Word &word = values[node.operands[pin]];
    return word.value & ~word.undefined;
  }

  bool isTriggered(uint32_t index, const EventNode &node) {
    const Word &clock = values[node.operands[0]];
    const uint8_t before = clockLevels[index - firstState];
    const uint8_t after = clock.undefined ? kNoLevel : static_cast<uint8_t>(clock.value);
    clockLevels[index - firstState] = after;
    const bool falling = node.trigger == Trigger::Falling;
    if (node.trigger != Trigger::Level && (before != falling || after != !falling))
      return false;
    record(index);
    return isOne(node, RegisterPin::Enable);
  }

  Word nextValue(uint32_t index, const EventNode &node) {
    if (node.op == Op::Previous)
      return get(node.operands[0]);
    if (node.op == Op::Latch)
      return get(isOne(node, 0) ? node.operands[1] : index);
    const bool triggered = isTriggered(index, node);
    if (!isOne(node, RegisterPin::Clear) && !isOne(node, RegisterPin::Load))
      return get(triggered ? node.operands[RegisterPin::Data] : index);
    record(index);
    return isOne(node, RegisterPin::Clear) ? Word{} : get(node.operands[RegisterPin::LoadData]);
  }

  bool changeMemory(uint32_t index, const EventNode &node, MemoryStore &memory, bool storing) {
    const std::vector<uint32_t> &users = memoryUsers[node.parameter];
    if (node.op == Op::MemoryClear) {
      // A write that the clear held off may now go ahead.
      for (const uint32_t user : users)
        if (nodes[user].op == Op::MemoryWrite)
          dirty.insert(user);
      record(index);
      return storing && isOne(node, 0) && memory.clear();
    }
    const Word &address = values[node.operands[WritePin::Address]];
    auto clears = [&](uint32_t user) {
      return nodes[user].op == Op::MemoryClear && isOne(nodes[user], 0);
    };
    return isTriggered(index, node) && storing && !address.undefined &&
           std::none_of(users.begin(), users.end(), clears) &&
           memory.write(address.value, get(node.operands[WritePin::Data]).value,
                        get(node.operands[WritePin::Mask]).value);
  }

  /// Lets all state sample at once. Returns whether any changed.
  bool sampleState(MemoryStore *memories, bool storing) {
    bool changed = false;
    drain(firstState, firstDelay, [&](uint32_t index, const EventNode &node) {
      if (changesMemory(node.op)) {
        if (!changeMemory(index, node, memories[node.parameter], storing))
          return;
        touchMemory(node.parameter);
        changed = true;
      } else if (const Word next = nextValue(index, node);
                 next != values[index] && (storing || node.op == Op::Previous)) {
        sampled.push_back({index, next});
      }
    });
    changed |= !sampled.empty();
    apply(sampled);
    return changed;
  }

  void schedule(uint32_t index, const EventNode &node) {
    const Word word = get(node.operands[0]);
    if (promised[index - firstDelay] == word)
      return;
    promised[index - firstDelay] = word;
    uint64_t slot = now + node.parameter;
    slot -= slot >= wheel.size() ? wheel.size() : 0;
    wheel[slot].push_back({index, word});
    busySlots.insert(static_cast<uint32_t>(slot));
  }

  /// Moves to the next instant that has events, if there is one, and applies them.
  bool advance() {
    const auto size = static_cast<uint32_t>(wheel.size());
    uint32_t slot = busySlots.take(now, size);
    if (slot == IndexSet::kNone && (slot = busySlots.take(0, now)) == IndexSet::kNone)
      return false;
    time += slot - now + (slot < now ? size : 0);
    now = slot;
    apply(wheel[slot]);
    return true;
  }

  void apply(std::vector<Event> &events) {
    for (const Event &event : events) {
      set(event.node, event.word);
      record(event.node);
    }
    events.clear();
  }

  void record(uint32_t node) {
    if (log && (logsDelays || node < firstDelay))
      log->push_back({node, time});
  }

  std::vector<EventNode> nodes;
  std::vector<Word> values;
  std::vector<uint32_t> changeCounts;
  std::vector<uint32_t> firstReader, readers;
  std::vector<std::vector<uint32_t>> memoryUsers;
  uint32_t firstState = 0, firstDelay = 0;
  uint32_t stepLimit;
  IndexSet dirty;
  /// For each state node, its clock when it last looked.
  std::vector<uint8_t> clockLevels;
  std::vector<Event> sampled;
  /// For each delay, the value that it will have once its events are done.
  std::vector<Word> promised;
  /// Events by time, modulo the longest delay.
  std::vector<std::vector<Event>> wheel;
  IndexSet busySlots{0};
  uint32_t now = 0, time = 0;
  uint64_t evaluations = 0;
};

} // namespace gatec
