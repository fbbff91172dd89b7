#include "backends/verilog/Memories.h"

#include "backends/verilog/Editor.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::verilog {
namespace {

constexpr size_t kMaxCaseWords = 64;
/// A ROM with fewer words than one in this many is mostly empty.
constexpr unsigned kSparseRatio = 16;

unsigned addressPin(const Cell &cell) {
  return cell.op == Op::MemoryWrite ? unsigned{WritePin::Address} : 0;
}

/// The address bits that it takes to reach the last word of a ROM.
unsigned usedAddressWidth(const Memory &memory) {
  return llvm::Log2_64(memory.image->rbegin()->first | 1) + 1;
}

class MemoryShaper {
public:
  MemoryShaper(Module &module, unsigned index, const MemoryUse &use)
      : module(module), edit(module), index(index), use(use) {
    edit.part = memory().part;
  }

  bool run() {
    const size_t cellsBefore = module.cells.size();
    if (memory().image && memory().image->empty())
      memory().image = nullptr;
    if (use.writes.empty() && !memory().image) {
      for (Value value : llvm::concat<const Value>(use.reads, use.clears))
        module[value] = {.op = Op::Constant, .width = std::max<uint8_t>(module[value].width, 1)};
      return !use.reads.empty() || !use.clears.empty();
    }
    if (!memory().image)
      dropZeroAddressBits();
    if (!use.clears.empty())
      joinClearsOn(memory().dataWidth == 1 ? index : readThroughFlags());
    else if (use.isRom() && !isCaseRom(memory(), use))
      dropEmptyEnd();
    return module.cells.size() != cellsBefore;
  }

private:
  Memory &memory() { return module.memories[index]; }

  void cutAddress(Value access, unsigned width) {
    const unsigned pin = addressPin(module[access]);
    const Value address = edit.bits(module[access].operands[pin], 0, width);
    module[access].operands[pin] = address;
  }

  void dropZeroAddressBits() {
    unsigned width = 1;
    for (Value access : llvm::concat<const Value>(use.reads, use.writes)) {
      const Cell &address = module[module[access].operands[addressPin(module[access])]];
      const bool padded = address.op == Op::Concat && edit.isZero(address.operands.back());
      width = std::max(width, address.width - (padded ? edit.width(address.operands.back()) : 0));
    }
    for (Value access : llvm::concat<const Value>(use.reads, use.writes))
      cutAddress(access, width);
    memory().addressWidth = width;
  }

  void dropEmptyEnd() {
    const unsigned width = usedAddressWidth(memory());
    const unsigned spare = memory().addressWidth - width;
    if (spare == 0)
      return;
    memory().addressWidth = width;
    for (Value read : use.reads) {
      const Value address = module[read].operands[0];
      const Value inside = edit.equals(edit.bits(address, width, spare), 0);
      edit.replace(read, wordOrZero(inside, edit.bits(address, 0, width)));
    }
  }

  Value wordOrZero(Value valid, Value address) {
    const Value word = edit.readMemory(index, address);
    return edit.choose(valid, word, edit.zeros(memory().dataWidth));
  }

  unsigned addFlags() {
    Memory flags{(memory().name.empty() ? "ram" : memory().name) + " valid", memory().addressWidth,
                 1};
    if (memory().image) {
      MemoryImage image = *memory().image;
      for (auto &[address, word] : image)
        word = 1;
      flags.image = std::make_shared<MemoryImage>(std::move(image));
    }
    return edit.addMemory(std::move(flags));
  }

  /// Returns the new memory of flags.
  unsigned readThroughFlags() {
    const unsigned flags = addFlags();
    auto readWord = [&](Value at) { return wordOrZero(edit.readMemory(flags, at), at); };
    for (Value read : use.reads)
      edit.replace(read, readWord(module[read].operands[0]));
    for (Value value : use.writes) {
      const Cell write = module[value];
      const Value address = write.operands[WritePin::Address];
      edit.writeMemory(flags, {write.operands[WritePin::Clock], write.operands[WritePin::Enable],
                               address, edit.ones(1), kNoValue, write.trigger});
      // The bits that a write leaves alone may be stale, so it must store them afresh.
      const Value mask = write.operands[WritePin::Mask];
      const Value kept = edit.bitAnd({readWord(address), edit.invert(mask)});
      const Value word = edit.bitOr({kept, edit.bitAnd({write.operands[WritePin::Data], mask})});
      const Value everyBit = edit.ones(memory().dataWidth);
      module[value].operands[WritePin::Data] = word;
      module[value].operands[WritePin::Mask] = everyBit;
    }
    return flags;
  }

  void joinClearsOn(unsigned flags) {
    SmallVector<Value, 2> causes;
    for (Value clear : use.clears) {
      causes.push_back(module[clear].operands[0]);
      module[clear] = {.op = Op::Constant, .width = 1};
    }
    edit.clearMemory(flags, edit.bitOr(causes));
  }

  Module &module;
  Editor edit;
  unsigned index;
  const MemoryUse &use;
};

} // namespace

std::vector<MemoryUse> findMemoryUses(const Module &module) {
  std::vector<MemoryUse> uses(module.memories.size());
  for (Value value = 0; value < module.cells.size(); ++value)
    if (const Cell &cell = module[value]; usesMemory(cell.op)) {
      MemoryUse &use = uses[cell.parameter];
      (cell.op == Op::MemoryRead    ? use.reads
       : cell.op == Op::MemoryWrite ? use.writes
                                    : use.clears)
          .push_back(value);
    }
  return uses;
}

bool isCaseRom(const Memory &memory, const MemoryUse &use) {
  return use.isRom() && memory.image &&
         (memory.image->size() <= kMaxCaseWords ||
          memory.image->size() * kSparseRatio < lowMask(usedAddressWidth(memory)));
}

bool shapeMemories(Module &module) {
  const std::vector<MemoryUse> uses = findMemoryUses(module);
  bool changed = false;
  for (unsigned index = 0; index < uses.size(); ++index)
    changed |= MemoryShaper(module, index, uses[index]).run();
  return changed;
}

void splitMaskedWrites(Module &module) {
  Editor edit(module);
  edit.forEachCell([&](Value value, const Cell &write) {
    if (write.op != Op::MemoryWrite)
      return;
    // Every write is made anew, so that the later still win.
    module[value] = {.op = Op::Constant, .width = 1};
    const Value mask = write.operands[WritePin::Mask];
    for (const BitRun &run : edit.runsOf(mask)) {
      if (edit.isZero(run.bit))
        continue;
      Cell lane = write;
      lane.operands[WritePin::Enable] = edit.both(write.operands[WritePin::Enable], run.bit);
      lane.operands[WritePin::Data] = edit.bits(write.operands[WritePin::Data], run.low, run.width);
      lane.operands[WritePin::Mask] =
          edit.constant(lowMask(run.width) << run.low, edit.width(mask));
      edit.add(std::move(lane));
    }
  });
}

} // namespace gatec::verilog
