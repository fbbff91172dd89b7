#include "passes/evaluate/LaneProgram.h"

#include "passes/evaluate/Lanes.h"

namespace gatec {
namespace {

/// Numbers values as the graph numbers nodes, with the roots after the last node.
class LaneProgramBuilder {
public:
  LaneProgramBuilder(const LogicGraph &graph, ArrayRef<Signal> inputs, ArrayRef<Signal> roots)
      : inputs(inputs), firstRoot(graph.size()), slots(graph.size() + roots.size(), kNoSlot) {
    program.gates = coverWithTernaryGates(graph, roots);
    const uint32_t zeroSlot = inputs.size() + roots.size();
    for (uint32_t node = 0; node < graph.size(); ++node)
      if (!graph.isAnd(node))
        slots[node] = zeroSlot;
    for (Signal input : inputs)
      slots[input.node()] = program.slotCount++;
    uint32_t value = firstRoot;
    for (Signal root : roots) {
      const uint32_t node = root.node();
      const uint8_t table = kOperandTables[0];
      program.gates.push_back(
          {value, {node, node, node}, static_cast<uint8_t>(root.inverted() ? ~table : table)});
      slots[value++] = program.slotCount++;
    }
    ++program.slotCount;
  }

  LaneProgram build(bool counting) {
    sortIntoSections(counting && inputs.size() > kLaneBits ? inputs.size() - kLaneBits : 0);
    keepSharedValues();
    assignScratchSlots();
    return std::move(program);
  }

private:
  static constexpr uint32_t kNoSlot = UINT32_MAX;

  void sortIntoSections(unsigned blockBits) {
    sections.assign(slots.size(), blockBits);
    for (unsigned bit = 0; bit < blockBits; ++bit)
      sections[inputs[kLaneBits + bit].node()] = bit;
    for (const TernaryGate &gate : program.gates)
      for (uint32_t operand : gate.operands)
        sections[gate.result] = std::min(sections[gate.result], sections[operand]);
    llvm::stable_sort(program.gates, [&](const TernaryGate &a, const TernaryGate &b) {
      return sections[a.result] > sections[b.result];
    });
    for (unsigned bit = 0; bit <= blockBits; ++bit)
      program.starts.push_back(llvm::count_if(
          program.gates, [&](const TernaryGate &gate) { return sections[gate.result] > bit; }));
  }

  void keepSharedValues() {
    for (const TernaryGate &gate : program.gates)
      for (uint32_t operand : gate.operands)
        if (slots[operand] == kNoSlot && sections[operand] != sections[gate.result])
          slots[operand] = program.slotCount++;
    program.firstScratch = program.slotCount;
  }

  /// Reuses the slot freed last, so that the slots in use stay few and in the first cache.
  void assignScratchSlots() {
    std::vector<uint32_t> readsLeft(slots.size());
    for (const TernaryGate &gate : program.gates)
      for (uint32_t operand : gate.operands)
        ++readsLeft[operand];
    SmallVector<uint32_t> freed;
    for (TernaryGate &gate : program.gates) {
      for (uint32_t &operand : gate.operands) {
        if (--readsLeft[operand] == 0 && slots[operand] >= program.firstScratch)
          freed.push_back(slots[operand]);
        operand = slots[operand];
      }
      uint32_t &slot = slots[gate.result];
      if (slot == kNoSlot)
        slot = freed.empty() ? program.slotCount++ : freed.pop_back_val();
      gate.result = slot;
    }
  }

  ArrayRef<Signal> inputs;
  uint32_t firstRoot;
  std::vector<uint32_t> slots;
  std::vector<uint8_t> sections;
  LaneProgram program;
};

} // namespace

LaneProgram buildLaneProgram(const LogicGraph &graph, ArrayRef<Signal> inputs,
                             ArrayRef<Signal> roots, bool counting) {
  return LaneProgramBuilder(graph, inputs, roots).build(counting);
}

} // namespace gatec
