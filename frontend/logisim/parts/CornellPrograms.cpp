#include "frontend/logisim/parts/CornellPrograms.h"

#include "frontend/logisim/assembler/Assembler.h"
#include "frontend/logisim/parts/MemoryArray.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {
namespace {

constexpr unsigned kInstructionWidth = 32;

void requireRelease(const PartBuilder &part, int build) {
  if (!part.version().since(2, 14, 7, build))
    part.refuse(formatv("is compiled only in files from release 2.14.7.{0} on", build).str());
}

InstructionSet instructionsOfRom(const PartBuilder &part) {
  if (part.component.name == "MIPSProgramROM")
    return mipsInstructions();
  requireRelease(part, 4);
  InstructionSet set = riscVInstructions();
  set.takesJumps = part.version().since(2, 14, 7, 11);
  if (!part.version().since(2, 14, 8, 1))
    set.nop = 0;
  return set;
}

/// Each unbroken run of instructions is a ROM of its own, so that gaps cost nothing.
Value fetchInstruction(Builder &ops, const AssembledProgram &program, Value index,
                       Value otherwise) {
  const unsigned width = ops.width(index);
  for (auto next = program.begin(); next != program.end();) {
    const uint64_t first = next->first / 4;
    auto image = std::make_shared<MemoryImage>();
    uint64_t size = 0;
    for (; next != program.end() && next->first / 4 == first + size; ++next, ++size)
      if (next->second != 0)
        image->emplace(size, next->second);
    const unsigned addressWidth = std::max(llvm::Log2_64_Ceil(size), 1U);
    const unsigned rom = ops.addMemory(
        {.addressWidth = addressWidth, .dataWidth = kInstructionWidth, .image = std::move(image)});
    const Value offset = first ? ops.binary(Op::Sub, index, ops.constant(first, width)) : index;
    otherwise = ops.choose(ops.binary(Op::Less, offset, ops.constant(size, width)),
                           ops.readMemory(rom, ops.slice(offset, 0, addressWidth)), otherwise);
  }
  return otherwise;
}

/// What the decoder shows as its immediate. Few of these are as RISC-V defines them.
enum class Immediate : uint8_t { None, Signed, Unsigned, Upper, Branch, Store, SecondSource };

struct DecoderLine {
  const char *name;
  Immediate immediate;
  /// The ALU's code in 2019, and from 2020.
  uint8_t earlyCode = 0, lateCode = 0;
};

/// In the order of the ports.
constexpr DecoderLine kDecoderLines[] = {
    {"add", Immediate::None, 8, 14},  {"addi", Immediate::Signed, 8, 14},
    {"sub", Immediate::None, 12, 12}, {"mul", Immediate::None},
    {"and", Immediate::None, 3, 0},   {"andi", Immediate::Signed, 3, 0},
    {"or", Immediate::None, 1, 1},    {"ori", Immediate::Signed, 1, 1},
    {"xor", Immediate::None, 7, 4},   {"xori", Immediate::Signed, 7, 4},
    {"slt", Immediate::None, 2, 0},   {"slti", Immediate::Signed},
    {"sltu", Immediate::None},        {"sltiu", Immediate::Signed},
    {"sra", Immediate::None, 15, 7},  {"srai", Immediate::Unsigned, 15, 7},
    {"srl", Immediate::None, 14, 6},  {"srli", Immediate::Unsigned, 14, 6},
    {"sll", Immediate::None, 10, 2},  {"slli", Immediate::Unsigned, 10, 2},
    {"lui", Immediate::Upper, 8, 14}, {"auipc", Immediate::Upper, 8, 14},
    {"lw", Immediate::Unsigned},      {"sw", Immediate::SecondSource},
    {"jal", Immediate::Upper},        {"jalr", Immediate::Unsigned},
    {"beq", Immediate::Branch},       {"bne", Immediate::Branch},
    {"blt", Immediate::Branch},       {"bge", Immediate::Branch},
    {"bltu", Immediate::Branch},      {"bgeu", Immediate::Branch},
    {"lb", Immediate::Unsigned},      {"sb", Immediate::Store},
};

Value immediateOf(Builder &ops, Value word, Immediate kind) {
  auto joined = [&](ArrayRef<Value> pieces) {
    return ops.zeroExtend(ops.concat(pieces), kInstructionWidth);
  };
  auto bits = [&](unsigned low, unsigned width) { return ops.slice(word, low, width); };
  switch (kind) {
  case Immediate::Signed: return ops.signExtend(bits(20, 12), kInstructionWidth);
  case Immediate::Unsigned: return joined({bits(20, 12)});
  case Immediate::Upper: return joined({ops.zeros(12), bits(12, 20)});
  case Immediate::Branch: return joined({ops.zeros(1), bits(8, 4), bits(25, 7), bits(7, 1)});
  case Immediate::Store: return joined({bits(7, 5), bits(25, 7)});
  case Immediate::SecondSource: return joined({bits(20, 5)});
  default: return ops.zeros(kInstructionWidth);
  }
}

/// One bit for each of kDecoderLines.
SmallVector<Value> recognise(Builder &ops, Value word) {
  const InstructionSet set = riscVInstructions();
  SmallVector<Value> lines;
  for (const DecoderLine &line : kDecoderLines) {
    const Instruction &instruction = *llvm::find_if(
        set.instructions, [&](const Instruction &it) { return StringRef(it.name) == line.name; });
    const Value mask = ops.constant(set.fixedBits(instruction), kInstructionWidth);
    lines.push_back(ops.equals(ops.bitAnd({word, mask}), instruction.bits));
  }
  return lines;
}

} // namespace

void lowerProgramRom(PartBuilder &part) {
  Builder &ops = part.ops();
  const InstructionSet set = instructionsOfRom(part);
  part.body({-240, -60, 240, 120});
  const Value address = part.input({-230, 60}, kInstructionWidth, "address");
  const Value known = ops.assumeDefined(address);
  const StringRef listing = part.isMeasuring() ? "" : part.text("contents");
  const Value word = fetchInstruction(ops, assemble(listing, set, part.place()),
                                      ops.slice(known, 2, kInstructionWidth - 2),
                                      ops.constant(set.nop, kInstructionWidth));
  const Value isBad = ops.bitOr({anyUndefined(ops, address), ops.any(ops.slice(known, 0, 2))});
  part.output({}, spoil(ops, word, isBad, isBad), "instruction", 9);
}

void lowerDecodeBox(PartBuilder &part) {
  constexpr unsigned kDelay = 32;
  Builder &ops = part.ops();
  requireRelease(part, 9);
  part.body({-30, -50, 60, 410});
  const Value word = asNumber(ops, part.input({-30, 40}, kInstructionWidth, "instruction"));
  const SmallVector<Value> lines = recognise(ops, word);
  auto anyLine = [&](llvm::function_ref<bool(const DecoderLine &)> isWanted) {
    SmallVector<Value> wanted;
    for (size_t index = 0; index < lines.size(); ++index)
      if (isWanted(kDecoderLines[index]))
        wanted.push_back(lines[index]);
    return ops.bitOr(wanted);
  };

  Value immediate = immediateOf(ops, word, Immediate::None);
  SmallVector<Value> usingImmediate;
  for (const Immediate kind : {Immediate::Signed, Immediate::Unsigned, Immediate::Upper,
                               Immediate::Branch, Immediate::Store, Immediate::SecondSource}) {
    const Value isKind = anyLine([&](const DecoderLine &line) { return line.immediate == kind; });
    immediate = ops.choose(isKind, immediateOf(ops, word, kind), immediate);
    if (kind != Immediate::SecondSource)
      usingImmediate.push_back(isKind);
  }
  const bool isLate = part.version().since(2, 14, 8, 3);
  SmallVector<Value> codeBits;
  for (unsigned bit = 0; bit < 4; ++bit)
    codeBits.push_back(anyLine([&](const DecoderLine &line) {
      return ((isLate ? line.lateCode : line.earlyCode) >> bit & 1) != 0;
    }));
  const Value code = ops.concat(codeBits);
  const Value showsCode = anyLine([](const DecoderLine &line) {
    return StringRef(line.name) == "lui" || StringRef(line.name) == "auipc";
  });

  const Value isKnown = ops.bitOr(lines);
  auto held = [&](Point at, Value value, PortName name) {
    part.output(at, heldOutput(ops, isKnown, ops.ones(1), value), name, kDelay);
  };
  part.output({-20, -50}, ops.slice(word, 15, 5), "rs1", kDelay);
  part.output({20, -50}, ops.slice(word, 7, 5), "rd", kDelay);
  held({0, -50}, ops.choose(showsCode, ops.zeroExtend(code, 5), ops.slice(word, 20, 5)), "rs2");
  held({30, -20}, immediate, "immediate");
  held({30, -10}, ops.bitOr(usingImmediate), "uses immediate");
  held({30, 0}, code, "ALU operation");
  for (int index = 0; index < std::ssize(lines); ++index)
    part.output({30, 20 + 10 * index}, lines[index], kDecoderLines[index].name, kDelay);
}

} // namespace gatec::logisim
