#include "passes/evaluate/NativeLanes.h"

#if defined(__x86_64__)
#include <asmjit/x86.h>
#endif

namespace gatec {

#if defined(__x86_64__)

namespace {

/// Emits one section. When registers run out, it gives up the value that is read furthest ahead.
class LaneSectionEmitter {
public:
  LaneSectionEmitter(asmjit::x86::Assembler &out, const LaneProgram &program)
      : out(out), firstScratch(program.firstScratch), values(program.slotCount) {}

  void emit(ArrayRef<TernaryGate> gates) {
    // For each gate, when its three operands and its result are next read.
    std::vector<std::array<uint32_t, 4>> nextReads(gates.size());
    for (uint32_t index = gates.size(); index-- > 0;) {
      const TernaryGate &gate = gates[index];
      nextReads[index][3] = std::exchange(values[gate.result].nextRead, kNever);
      for (unsigned operand = 0; operand < 3; ++operand)
        nextReads[index][operand] = values[gate.operands[operand]].nextRead;
      for (uint32_t slot : gate.operands)
        values[slot].nextRead = index;
    }
    for (auto [gate, reads] : llvm::zip(gates, nextReads))
      emitGate(gate, reads);
  }

private:
  static constexpr uint32_t kNever = UINT32_MAX;
  static constexpr unsigned kRegisters = 32;

  struct Held {
    uint32_t nextRead = kNever;
    std::optional<uint8_t> reg;
    /// The slot in memory is out of date.
    bool isDirty = false;
  };

  static asmjit::x86::Mem memory(uint32_t slot) {
    return asmjit::x86::zmmword_ptr(asmjit::x86::rdi, static_cast<int32_t>(slot * sizeof(Lanes)));
  }
  asmjit::x86::Zmm reg(uint32_t slot) const { return asmjit::x86::zmm(*values[slot].reg); }

  void release(uint32_t slot) {
    if (const std::optional<uint8_t> number = std::exchange(values[slot].reg, std::nullopt))
      holders[*number].reset();
  }

  void hold(uint32_t slot, unsigned number, bool isDirty) {
    values[slot].reg = number;
    values[slot].isDirty = isDirty;
    holders[number] = slot;
  }

  unsigned freeRegister(ArrayRef<uint32_t> operands) {
    std::optional<uint32_t> victim;
    for (unsigned number = 0; number < kRegisters; ++number) {
      const std::optional<uint32_t> slot = holders[number];
      if (!slot)
        return number;
      if (!llvm::is_contained(operands, *slot) &&
          (!victim || values[*slot].nextRead > values[*victim].nextRead))
        victim = slot;
    }
    const unsigned number = *values[*victim].reg;
    if (values[*victim].isDirty)
      out.vmovdqa64(memory(*victim), reg(*victim));
    release(*victim);
    return number;
  }

  void load(uint32_t slot, ArrayRef<uint32_t> operands) {
    if (values[slot].reg)
      return;
    hold(slot, freeRegister(operands), false);
    out.vmovdqa64(reg(slot), memory(slot));
  }

  void emitGate(const TernaryGate &gate, const std::array<uint32_t, 4> &nextReads) {
    for (unsigned operand = 0; operand < 3; ++operand)
      values[gate.operands[operand]].nextRead = nextReads[operand];
    // The instruction overwrites its first operand, and can read its third from memory.
    std::array<uint32_t, 3> order = gate.operands;
    auto rank = [&](uint32_t slot) {
      const bool isLastRead = values[slot].nextRead == kNever;
      return values[slot].reg ? (isLastRead ? 0 : 1) : (isLastRead ? 3 : 2);
    };
    llvm::sort(order, [&](uint32_t a, uint32_t b) { return rank(a) < rank(b); });
    if (rank(order[0]) != 0 && rank(order[1]) == 3)
      std::swap(order[0], order[1]);
    load(order[0], order);
    load(order[1], order);
    if (rank(order[2]) == 2)
      load(order[2], order);

    asmjit::x86::Zmm result = reg(order[0]);
    if (rank(order[0]) != 0) {
      result = asmjit::x86::zmm(freeRegister(order));
      out.vmovdqa64(result, reg(order[0]));
    }
    if (values[order[2]].reg)
      out.vpternlogq(result, reg(order[1]), reg(order[2]), gate.tableOver(order));
    else
      out.vpternlogq(result, reg(order[1]), memory(order[2]), gate.tableOver(order));

    for (uint32_t slot : order)
      if (values[slot].nextRead == kNever)
        release(slot);
    const bool isScratch = gate.result >= firstScratch;
    if (!isScratch)
      out.vmovdqa64(memory(gate.result), result);
    values[gate.result].nextRead = nextReads[3];
    if (nextReads[3] != kNever)
      hold(gate.result, result.id(), isScratch);
  }

  asmjit::x86::Assembler &out;
  uint32_t firstScratch;
  std::vector<Held> values;
  std::optional<uint32_t> holders[kRegisters];
};

} // namespace

struct NativeLaneCode::Runtime : asmjit::JitRuntime {};

NativeLaneCode::NativeLaneCode(const LaneProgram &program) {
  if (!__builtin_cpu_supports("avx512f") || program.slotCount > INT32_MAX / sizeof(Lanes))
    return;
  runtime = std::make_unique<Runtime>();
  asmjit::CodeHolder code;
  code.init(runtime->environment());
  asmjit::x86::Assembler out(&code);
  LaneSectionEmitter emitter(out, program);
  const ArrayRef<TernaryGate> gates = program.gates;
  std::vector<size_t> offsets(program.starts.size());
  for (size_t section = offsets.size(); section-- > 0;) {
    offsets[section] = out.offset();
    const size_t end = section ? program.starts[section - 1] : gates.size();
    emitter.emit(gates.take_front(end).drop_front(program.starts[section]));
  }
  out.vzeroupper();
  out.ret();
  char *base = nullptr;
  if (runtime->add(&base, &code) == asmjit::kErrorOk)
    for (size_t offset : offsets)
      entries.push_back(reinterpret_cast<Entry>(base + offset));
}

#else

struct NativeLaneCode::Runtime {};

NativeLaneCode::NativeLaneCode(const LaneProgram &) {}

#endif

NativeLaneCode::~NativeLaneCode() = default;

} // namespace gatec
