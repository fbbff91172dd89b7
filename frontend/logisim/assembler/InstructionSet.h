#pragma once

// The instruction sets that Cornell's program ROMs take, as tables.

#include "ir/Llvm.h"

namespace gatec::logisim {

/// One kind of operand, and where its bits go in the instruction.
struct OperandField {
  enum Kind : uint8_t {
    Register,
    Signed,
    Unsigned,
    /// Any number whose magnitude fits.
    EitherSign,
    /// Signed. A label stands for its distance from this instruction, or from the next.
    FromHere,
    FromNext,
    /// An address whose top four bits are those of the next instruction's.
    InRegion,
  };
  struct Piece {
    uint8_t from, count, to;
  };

  char letter;
  Kind kind;
  uint8_t width;
  Piece pieces[4];
  /// The operand must be a multiple of this.
  uint8_t step = 1;

  uint32_t place(uint32_t operand) const;
};

struct Instruction {
  const char *name;
  /// The letters of fields, and the punctuation between them, as in "d,i(s)".
  const char *operands;
  /// The instruction with every operand 0.
  uint32_t bits;
};

struct InstructionSet {
  ArrayRef<Instruction> instructions;
  ArrayRef<OperandField> fields;
  /// A register is this and its number, or one of `registerNames`.
  char registerMark;
  /// In order of number. A slash parts two names of one register.
  StringRef registerNames;
  uint32_t nop;
  /// False where FromHere fields had another layout, and so are refused.
  bool takesJumps = true;

  /// Null for punctuation.
  const OperandField *field(char letter) const;
  /// The bits of an instruction that no operand changes.
  uint32_t fixedBits(const Instruction &instruction) const;
};

InstructionSet riscVInstructions();
InstructionSet mipsInstructions();

} // namespace gatec::logisim
