// A one-pass x86-64 code generator. Every cell has a word of scratch memory and is computed in
// rax, from which the next cell takes it if it can. That compiles in microseconds, and current
// processors forward a store to a load almost as fast as they read a register.

#include "backends/sim/NativeSteps.h"

#include <asmjit/x86.h>

namespace gatec {
namespace {

namespace x86 = asmjit::x86;

uint64_t calculateSlowly(uint64_t a, uint64_t b, unsigned op, unsigned width) {
  return calculate(static_cast<Op>(op), a, b, width);
}
uint64_t readPagedWord(const MemoryStore *memory, uint64_t address) {
  return memory->read(address);
}
void writeWord(MemoryStore *memory, uint64_t address, uint64_t data, uint64_t mask) {
  memory->write(address, data, mask);
}
void clearWords(MemoryStore *memory) { memory->clear(); }

class StepAssembler {
public:
  StepAssembler(x86::Assembler &as, const StepPlan &plan, ArrayRef<MemoryStore> memories)
      : as(as), plan(plan), logic(plan.function.logic), memories(memories) {}

  void run(const uint64_t *scratchWords) {
    const asmjit::Label done = as.newLabel();
    // Three pushes leave the stack aligned for calls.
    for (const x86::Gp &saved : {kSlots, kScratch, kMemories})
      as.push(saved);
    as.mov(kSlots, x86::rdi);
    as.mov(kMemories, x86::rsi);
    as.mov(kScratch, scratchWords);
    block(0);
    if (logic.constant(plan.function.gaveUp) != 0U) {
      load(plan.function.gaveUp);
      as.xor_(x86::eax, 1);
      as.jz(done);
      inRax = kNoValue;
    }
    for (auto [condition, id] : plan.conditional)
      when(condition, [&, id = id] { block(id); });
    for (ArrayRef<Commit> run : plan.commitRuns())
      when(run.front().condition,
           [&] { llvm::for_each(run, [&](const Commit &c) { commit(c); }); });
    as.mov(x86::eax, 1);
    as.bind(done);
    for (const x86::Gp &saved : {kMemories, kScratch, kSlots})
      as.pop(saved);
    as.ret();
  }

private:
  static constexpr x86::Gp kSlots = x86::rbx, kScratch = x86::rbp, kMemories = x86::r12;

  x86::Mem home(Value value) const {
    const Cell &cell = logic[value];
    return StepPlan::isUsedInPlace(cell) ? x86::qword_ptr(kSlots, 8 * cell.parameter)
                                         : x86::qword_ptr(kScratch, 8 * value);
  }

  void loadInto(const x86::Gp &target, Value value) {
    if (value == inRax)
      as.mov(target, x86::rax);
    else if (const std::optional<uint64_t> constant = logic.constant(value))
      as.mov(target, *constant);
    else
      as.mov(target, home(value));
  }

  void load(Value value) {
    if (value != inRax)
      loadInto(x86::rax, value);
    inRax = value;
  }

  void applyConstant(asmjit::InstId instruction, uint64_t constant) {
    if (llvm::isInt<32>(constant)) {
      as.emit(instruction, x86::rax, asmjit::Imm(constant));
    } else {
      as.mov(x86::rdx, constant);
      as.emit(instruction, x86::rax, x86::rdx);
    }
  }

  void apply(asmjit::InstId instruction, Value operand) {
    if (const std::optional<uint64_t> constant = logic.constant(operand))
      applyConstant(instruction, *constant);
    else
      as.emit(instruction, x86::rax, home(operand));
  }

  void cutTo(unsigned width) {
    if (width == 32)
      as.mov(x86::eax, x86::eax);
    else if (width < 64)
      applyConstant(x86::Inst::kIdAnd, lowMask(width));
  }

  void extendSign(const x86::Gp &target, unsigned width) {
    as.shl(target, 64 - width);
    as.sar(target, 64 - width);
  }

  void test(Value condition) {
    if (condition == inRax || logic.constant(condition)) {
      load(condition);
      as.test(x86::eax, x86::eax);
    } else {
      as.cmp(home(condition), 0);
    }
  }

  void when(Value condition, function_ref<void()> body) {
    if (logic.constant(condition) == 1U)
      return body();
    const asmjit::Label skip = as.newLabel();
    test(condition);
    as.jz(skip);
    body();
    as.bind(skip);
    inRax = kNoValue;
  }

  template <typename Function>
  void call(Function *function) {
    as.mov(x86::rax, function);
    as.call(x86::rax);
    inRax = kNoValue;
  }

  void pointAtMemory(uint64_t memory) {
    as.lea(x86::rdi, x86::ptr(kMemories, memory * sizeof(MemoryStore)));
  }

  /// The operand that compute() takes from rax, if that holds `latest`.
  Value firstOperand(const Cell &cell, Value latest) const {
    const bool commutes = isGate(cell.op) || cell.op == Op::Add || cell.op == Op::Equal;
    if (commutes && llvm::is_contained(cell.operands, latest))
      return latest;
    return cell.op == Op::Concat ? cell.operands.back() : cell.operands.front();
  }

  /// `result` is a value that the caller takes from rax, straight after the block.
  void block(StepPlan::BlockId id, Value result = kNoValue) {
    const ArrayRef<Value> cells = plan.blocks[id];
    for (size_t index = 0; index < cells.size(); ++index) {
      const Value value = cells[index];
      compute(value);
      inRax = value;
      const Value next =
          index + 1 < cells.size() ? firstOperand(logic[cells[index + 1]], value) : result;
      if (plan.uses[value] > 1 || next != value)
        as.mov(home(value), x86::rax);
    }
  }

  void compute(Value value) {
    const Cell &cell = logic[value];
    const Value first = firstOperand(cell, inRax);
    load(first);
    if (cell.op == Op::Mux)
      return plan.branches.count(value) ? branch(cell, plan.branches.find(value)->second)
                                        : select(cell);
    SmallVector<Value, 4> others = cell.operands;
    others.erase(cell.op == Op::Concat ? std::prev(others.end()) : llvm::find(others, first));
    if (isArithmetic(cell.op))
      return arithmetic(cell, others.front());
    switch (cell.op) {
    case Op::Input: as.mov(x86::rax, x86::qword_ptr(kSlots, x86::rax, 3)); break;
    case Op::Slice:
      if (cell.parameter)
        as.shr(x86::rax, cell.parameter);
      if (cell.parameter + cell.width < logic[first].width)
        cutTo(cell.width);
      break;
    case Op::Concat:
      for (Value piece : llvm::reverse(others)) {
        as.shl(x86::rax, logic[piece].width);
        if (logic.constant(piece) != 0U)
          apply(x86::Inst::kIdOr, piece);
      }
      break;
    case Op::SignExtend:
      extendSign(x86::rax, logic[first].width);
      cutTo(cell.width);
      break;
    case Op::Not: applyConstant(x86::Inst::kIdXor, lowMask(cell.width)); break;
    case Op::MemoryRead: read(cell); break;
    default: // A Wire has no others.
      for (Value operand : others)
        apply(cell.op == Op::And  ? x86::Inst::kIdAnd
              : cell.op == Op::Or ? x86::Inst::kIdOr
                                  : x86::Inst::kIdXor,
              operand);
    }
  }

  void compare(const Cell &cell, Value b) {
    if (cell.op == Op::SignedLess) {
      loadInto(x86::rcx, b);
      extendSign(x86::rax, logic[b].width);
      extendSign(x86::rcx, logic[b].width);
      as.cmp(x86::rax, x86::rcx);
    } else {
      apply(x86::Inst::kIdCmp, b);
    }
    as.emit(cell.op == Op::Equal  ? x86::Inst::kIdSete
            : cell.op == Op::Less ? x86::Inst::kIdSetb
                                  : x86::Inst::kIdSetl,
            x86::al);
    as.movzx(x86::eax, x86::al);
  }

  void arithmetic(const Cell &cell, Value b) {
    if (isComparison(cell.op))
      return compare(cell, b);
    if (cell.op == Op::Add || cell.op == Op::Sub) {
      apply(cell.op == Op::Add ? x86::Inst::kIdAdd : x86::Inst::kIdSub, b);
    } else if (cell.op == Op::Mul) {
      loadInto(x86::rcx, b);
      as.imul(x86::rax, x86::rcx);
    } else if (isShift(cell.op) && logic[b].width <= 6) {
      loadInto(x86::rcx, b);
      if (cell.op == Op::SignedShiftRight)
        extendSign(x86::rax, cell.width);
      as.emit(cell.op == Op::ShiftLeft    ? x86::Inst::kIdShl
              : cell.op == Op::ShiftRight ? x86::Inst::kIdShr
                                          : x86::Inst::kIdSar,
              x86::rax, x86::cl);
    } else {
      as.mov(x86::rdi, x86::rax);
      loadInto(x86::rsi, b);
      as.mov(x86::edx, static_cast<unsigned>(cell.op));
      as.mov(x86::ecx, cell.width);
      call(calculateSlowly);
    }
    cutTo(cell.width);
  }

  void read(const Cell &cell) {
    const std::vector<uint64_t> *table = plan.function.tableOf(cell);
    if (table || logic.memories[cell.parameter].addressWidth <= MemoryStore::kLargestFlat) {
      as.mov(x86::rdx, table ? table->data() : memories[cell.parameter].flatWords());
      as.mov(x86::rax, x86::qword_ptr(x86::rdx, x86::rax, 3));
    } else {
      pointAtMemory(cell.parameter);
      as.mov(x86::rsi, x86::rax);
      call(readPagedWord);
    }
  }

  /// A small multiplexer whose arms are all at hand.
  void select(const Cell &cell) {
    as.mov(x86::ecx, x86::eax);
    inRax = kNoValue;
    loadInto(x86::rax, cell.operands[1]);
    for (unsigned arm = 1; arm + 1 < cell.operands.size(); ++arm) {
      as.cmp(x86::ecx, arm);
      if (const Value chosen = cell.operands[1 + arm]; logic.constant(chosen)) {
        loadInto(x86::rdx, chosen);
        as.cmove(x86::rax, x86::rdx);
      } else {
        as.cmove(x86::rax, home(chosen));
      }
    }
  }

  void branch(const Cell &cell, ArrayRef<StepPlan::BlockId> arms) {
    llvm::SmallDenseMap<StepPlan::BlockId, asmjit::Label> starts;
    for (StepPlan::BlockId id : arms)
      starts.try_emplace(id, as.newLabel());
    if (arms.size() == 2) {
      as.test(x86::eax, x86::eax);
      as.jnz(starts[arms[1]]);
    } else {
      const asmjit::Label table = as.newLabel();
      as.lea(x86::rdx, x86::ptr(table));
      as.jmp(x86::qword_ptr(x86::rdx, x86::rax, 3));
      as.align(asmjit::AlignMode::kData, 8);
      as.bind(table);
      for (StepPlan::BlockId id : arms)
        as.embedLabel(starts[id]);
    }
    const asmjit::Label done = as.newLabel();
    for (auto [id, arm] : llvm::zip(arms, llvm::drop_begin(cell.operands))) {
      if (!starts.count(id))
        continue;
      as.bind(starts[id]);
      starts.erase(id);
      inRax = kNoValue;
      block(id, arm);
      load(arm);
      if (!starts.empty())
        as.jmp(done);
    }
    as.bind(done);
  }

  void commit(const Commit &change) {
    if (change.kind == Commit::Kind::Slot) {
      load(change.data);
      as.mov(x86::qword_ptr(kSlots, 8 * change.target), x86::rax);
    } else if (change.kind == Commit::Kind::SlotAt) {
      loadInto(x86::rcx, change.address);
      load(change.data);
      as.mov(x86::qword_ptr(kSlots, x86::rcx, 3), x86::rax);
    } else if (pointAtMemory(change.target); change.kind == Commit::Kind::Clear) {
      call(clearWords);
    } else {
      loadInto(x86::rsi, change.address);
      loadInto(x86::rdx, change.data);
      loadInto(x86::rcx, change.mask);
      call(writeWord);
    }
  }

  x86::Assembler &as;
  const StepPlan &plan;
  const Module &logic;
  ArrayRef<MemoryStore> memories;
  Value inRax = kNoValue;
};

class X86Steps : public NativeSteps {
public:
  X86Steps(StepPlans source, std::unique_ptr<NativeSteps> fallback)
      : plans(std::move(source)), fallback(std::move(fallback)) {}

  bool assemble(ArrayRef<MemoryStore> memories) {
    for (const std::optional<StepPlan> &plan : plans.plans)
      scratch.resize(std::max(scratch.size(), plan ? plan->uses.size() : 0));
    steps.stored = plans.stored.data();
    steps.storedCount = plans.stored.size();
    steps.quiet = plans.quiet.data();
    steps.quietCount = plans.quiet.size();
    steps.fallback = fallback ? &fallback->steps : nullptr;
    const std::array targets = {&steps.changeInputs, &steps.clockRises, &steps.clockFalls,
                                &steps.findOutputs, &steps.findFoldedState};
    for (auto [plan, target] : llvm::zip(plans.plans, targets)) {
      if (!plan)
        continue;
      asmjit::CodeHolder code;
      code.init(runtime.environment());
      FirstFault fault;
      code.setErrorHandler(&fault);
      x86::Assembler as(&code);
      StepAssembler(as, *plan, memories).run(scratch.data());
      if (fault.happened || runtime.add(target, &code) != asmjit::kErrorOk)
        return false;
    }
    return true;
  }

private:
  struct FirstFault : asmjit::ErrorHandler {
    void handleError(asmjit::Error, const char *, asmjit::BaseEmitter *) override {
      happened = true;
    }
    bool happened = false;
  };

  /// The code points into their tables.
  StepPlans plans;
  std::unique_ptr<NativeSteps> fallback;
  std::vector<uint64_t> scratch;
  asmjit::JitRuntime runtime;
};

} // namespace

std::unique_ptr<NativeSteps> NativeSteps::generate(std::vector<StepPlans> sets,
                                                   ArrayRef<MemoryStore> memories) {
  const asmjit::Environment host = asmjit::Environment::host();
  if (host.arch() != asmjit::Arch::kX64 || host.isPlatformWindows())
    return nullptr;
  std::unique_ptr<X86Steps> result;
  for (StepPlans &plans : llvm::reverse(sets)) {
    result = std::make_unique<X86Steps>(std::move(plans), std::move(result));
    if (!result->assemble(memories))
      return nullptr;
  }
  return result;
}

} // namespace gatec
