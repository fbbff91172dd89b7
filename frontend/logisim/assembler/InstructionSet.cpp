#include "frontend/logisim/assembler/InstructionSet.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {

uint32_t OperandField::place(uint32_t operand) const {
  uint32_t bits = 0;
  for (const Piece &piece : pieces)
    bits |= (operand >> piece.from & llvm::maskTrailingOnes<uint32_t>(piece.count)) << piece.to;
  return bits;
}

const OperandField *InstructionSet::field(char letter) const {
  const auto *found =
      llvm::find_if(fields, [&](const OperandField &field) { return field.letter == letter; });
  return found == fields.end() ? nullptr : found;
}

uint32_t InstructionSet::fixedBits(const Instruction &instruction) const {
  uint32_t fixed = ~0U;
  for (const char letter : StringRef(instruction.operands))
    if (const OperandField *operand = field(letter))
      fixed &= ~operand->place(~0U);
  return fixed;
}

// Cornell's syscall, eret, mfc0 and mtc0 have codes of their own.

InstructionSet riscVInstructions() {
  static constexpr OperandField kFields[] = {
      {'d', OperandField::Register, 5, {{0, 5, 7}}},
      {'s', OperandField::Register, 5, {{0, 5, 15}}},
      {'t', OperandField::Register, 5, {{0, 5, 20}}},
      {'h', OperandField::Unsigned, 5, {{0, 5, 20}}},
      {'i', OperandField::Signed, 12, {{0, 12, 20}}},
      {'n', OperandField::EitherSign, 12, {{0, 12, 20}}},
      {'o', OperandField::Signed, 12, {{0, 5, 7}, {5, 7, 25}}},
      {'u', OperandField::Signed, 20, {{0, 20, 12}}},
      {'b', OperandField::FromHere, 13, {{1, 4, 8}, {5, 6, 25}, {11, 1, 7}, {12, 1, 31}}},
      {'j', OperandField::FromHere, 21, {{1, 10, 21}, {11, 1, 20}, {12, 8, 12}, {20, 1, 31}}},
      {'w', OperandField::EitherSign, 32, {{0, 32, 0}}},
  };
  static constexpr Instruction kInstructions[] = {
      {"add", "d,s,t", 0x0033},
      {"sub", "d,s,t", 0x40000033},
      {"mul", "d,s,t", 0x02000033},
      {"sll", "d,s,t", 0x1033},
      {"slt", "d,s,t", 0x2033},
      {"sltu", "d,s,t", 0x3033},
      {"xor", "d,s,t", 0x4033},
      {"srl", "d,s,t", 0x5033},
      {"sra", "d,s,t", 0x40005033},
      {"or", "d,s,t", 0x6033},
      {"and", "d,s,t", 0x7033},
      {"addi", "d,s,i", 0x0013},
      {"slti", "d,s,i", 0x2013},
      {"sltiu", "d,s,n", 0x3013},
      {"xori", "d,s,i", 0x4013},
      {"ori", "d,s,i", 0x6013},
      {"andi", "d,s,i", 0x7013},
      {"slli", "d,s,h", 0x1013},
      {"srli", "d,s,h", 0x5013},
      {"srai", "d,s,h", 0x40005013},
      {"lui", "d,u", 0x37},
      {"auipc", "d,u", 0x17},
      {"lb", "d,i(s)", 0x0003},
      {"lh", "d,i(s)", 0x1003},
      {"lw", "d,i(s)", 0x2003},
      {"lbu", "d,i(s)", 0x4003},
      {"lhu", "d,i(s)", 0x5003},
      {"sb", "t,o(s)", 0x0023},
      {"sh", "t,o(s)", 0x1023},
      {"sw", "t,o(s)", 0x2023},
      {"beq", "s,t,b", 0x0063},
      {"bne", "s,t,b", 0x1063},
      {"blt", "s,t,b", 0x4063},
      {"bge", "s,t,b", 0x5063},
      {"bltu", "s,t,b", 0x6063},
      {"bgeu", "s,t,b", 0x7063},
      {"jal", "d,j", 0x6f},
      {"jalr", "d,s,i", 0x67},
      {"syscall", "", 6},
      {"eret", "", 0x22000006},
      {".word", "w", 0},
  };
  return {kInstructions, kFields, 'x',
          "zero ra sp gp tp t0 t1 t2 s0/fp s1 a0 a1 a2 a3 a4 a5 a6 a7 "
          "s2 s3 s4 s5 s6 s7 s8 s9 s10 s11 t3 t4 t5 t6",
          /*nop=*/0x13};
}

InstructionSet mipsInstructions() {
  static constexpr OperandField kFields[] = {
      {'d', OperandField::Register, 5, {{0, 5, 11}}},
      {'s', OperandField::Register, 5, {{0, 5, 21}}},
      {'t', OperandField::Register, 5, {{0, 5, 16}}},
      {'h', OperandField::Unsigned, 5, {{0, 5, 6}}},
      {'i', OperandField::Signed, 16, {{0, 16, 0}}},
      {'u', OperandField::Unsigned, 16, {{0, 16, 0}}},
      {'b', OperandField::FromNext, 18, {{2, 16, 0}}, 4},
      {'j', OperandField::InRegion, 32, {{2, 26, 0}}, 4},
      {'w', OperandField::EitherSign, 32, {{0, 32, 0}}},
  };
  static constexpr Instruction kInstructions[] = {
      {"addu", "d,s,t", 0x21},
      {"subu", "d,s,t", 0x23},
      {"and", "d,s,t", 0x24},
      {"or", "d,s,t", 0x25},
      {"xor", "d,s,t", 0x26},
      {"nor", "d,s,t", 0x27},
      {"slt", "d,s,t", 0x2a},
      {"sltu", "d,s,t", 0x2b},
      {"movz", "d,s,t", 0x0a},
      {"movn", "d,s,t", 0x0b},
      {"sll", "d,t,h", 0x00},
      {"srl", "d,t,h", 0x02},
      {"sra", "d,t,h", 0x03},
      {"sllv", "d,t,s", 0x04},
      {"srlv", "d,t,s", 0x06},
      {"srav", "d,t,s", 0x07},
      {"addiu", "t,s,i", 0x24000000},
      {"slti", "t,s,i", 0x28000000},
      {"sltiu", "t,s,i", 0x2c000000},
      {"andi", "t,s,u", 0x30000000},
      {"ori", "t,s,u", 0x34000000},
      {"xori", "t,s,u", 0x38000000},
      {"lui", "t,u", 0x3c000000},
      {"lb", "t,i(s)", 0x80000000},
      {"lw", "t,i(s)", 0x8c000000},
      {"lbu", "t,i(s)", 0x90000000},
      {"sb", "t,i(s)", 0xa0000000},
      {"sw", "t,i(s)", 0xac000000},
      {"beq", "s,t,b", 0x10000000},
      {"bne", "s,t,b", 0x14000000},
      {"blez", "s,b", 0x18000000},
      {"bgtz", "s,b", 0x1c000000},
      {"bltz", "s,b", 0x04000000},
      {"bgez", "s,b", 0x04010000},
      {"j", "j", 0x08000000},
      {"jal", "j", 0x0c000000},
      {"jr", "s", 0x08},
      {"jalr", "d,s", 0x09},
      {"jalr", "s", 0xf809},
      {"mfc0", "t,d", 1},
      {"mtc0", "t,d", 5},
      {"syscall", "", 6},
      {"eret", "", 0x22000006},
      {".word", "w", 0},
  };
  return {kInstructions, kFields, '$',
          "$zero $at $v0 $v1 $a0 $a1 $a2 $a3 $t0 $t1 $t2 $t3 $t4 $t5 $t6 $t7 "
          "$s0 $s1 $s2 $s3 $s4 $s5 $s6 $s7 $t8 $t9 $k0 $k1 $gp $sp $fp $ra",
          /*nop=*/0};
}

} // namespace gatec::logisim
