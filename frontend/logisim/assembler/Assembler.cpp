#include "frontend/logisim/assembler/Assembler.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

namespace gatec::logisim {
namespace {

class Assembler {
public:
  Assembler(const InstructionSet &set, const Place &place) : set(set), place(place) {
    SmallVector<StringRef, 32> names;
    llvm::SplitString(set.registerNames, names);
    for (unsigned number = 0; number < names.size(); ++number) {
      registers[set.registerMark + std::to_string(number)] = number;
      for (StringRef rest = names[number]; !rest.empty(); rest = rest.split('/').second)
        registers[rest.split('/').first] = number;
    }
  }

  AssembledProgram run(StringRef listing) {
    AssembledProgram program;
    for (const Statement &statement : layOut(listing)) {
      current = statement;
      if (!program.emplace(current.address, encode()).second)
        refuse(formatv("the address {0:x} already holds an instruction", current.address));
    }
    return program;
  }

private:
  struct Statement {
    unsigned line = 0;
    uint32_t address = 0;
    std::string name;
    StringRef operands;
  };

  [[noreturn]] void refuse(const std::string &why) const {
    fail("bad-program", place, formatv("in line {0} of the ROM's program, {1}", current.line, why));
  }

  static bool isLabel(StringRef text) {
    return !text.empty() && llvm::isAlpha(text.front()) &&
           llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  }

  /// Gives each instruction and label its address.
  std::vector<Statement> layOut(StringRef listing) {
    std::vector<Statement> statements;
    for (const StringRef line : llvm::split(listing, '\n')) {
      ++current.line;
      const auto [name, operands] = llvm::getToken(takeLabel(line.split('#').first));
      current.name = name.lower();
      current.operands = operands.trim();
      if (current.name == ".text") {
        constexpr OperandField kAddress{'a', OperandField::Unsigned, 32, {}, 4};
        current.address = number(current.operands, kAddress);
      } else if (!name.empty()) {
        statements.push_back(current);
        current.address += 4;
      }
    }
    return statements;
  }

  /// Returns the rest of the line.
  StringRef takeLabel(StringRef line) {
    if (!line.contains(':'))
      return line;
    const auto [label, rest] = line.split(':');
    if (!isLabel(label.trim()))
      refuse(formatv("\"{0}\" cannot be a label", label.trim()));
    labels[label.trim()] = current.address;
    return rest;
  }

  uint32_t encode() const {
    if (current.name == "nop")
      return set.nop;
    bool isKnown = false;
    for (const Instruction &instruction : set.instructions) {
      if (current.name != instruction.name)
        continue;
      isKnown = true;
      if (StringRef(instruction.operands).count(',') == current.operands.count(','))
        return instruction.bits | encodeOperands(instruction.operands);
    }
    if (isKnown)
      refuseOperands();
    refuse(formatv("\"{0}\" is not an instruction", current.name));
  }

  [[noreturn]] void refuseOperands() const {
    refuse(formatv("\"{0}\" are not operands for {1}", current.operands, current.name));
  }

  uint32_t encodeOperands(StringRef pattern) const {
    uint32_t bits = 0;
    StringRef rest = current.operands;
    for (const char letter : pattern) {
      if (const OperandField *field = set.field(letter)) {
        const StringRef text = rest.substr(0, rest.find_first_of(",()"));
        rest = rest.drop_front(text.size());
        bits |= field->place(field->kind == OperandField::Register ? registerNumber(text.trim())
                                                                   : number(text.trim(), *field));
      } else if (!rest.consume_front({&letter, 1})) {
        refuseOperands();
      }
    }
    if (!rest.empty())
      refuseOperands();
    return bits;
  }

  uint32_t registerNumber(StringRef name) const {
    const auto found = registers.find(name);
    if (found == registers.end())
      refuse(formatv("\"{0}\" is not a register", name));
    return found->second;
  }

  int64_t labelValue(StringRef name, OperandField::Kind kind) const {
    const auto found = labels.find(name);
    const bool isHere = name.equals_insensitive("pc");
    if (!isHere && found == labels.end())
      refuse(formatv("there is no label \"{0}\"", name));
    const int64_t address = isHere ? current.address : found->second;
    if (kind == OperandField::FromHere)
      return address - current.address;
    return kind == OperandField::FromNext ? address - current.address - 4 : address;
  }

  /// Hex spells the field's bits, whatever its kind, so 0xfff may mean -1.
  bool fits(int64_t value, const OperandField &field, bool isHex) const {
    if (field.kind == OperandField::InRegion)
      return value >> 28 == (current.address + 4) >> 28;
    if (isHex || field.kind == OperandField::Unsigned)
      return llvm::isUIntN(field.width, value);
    return llvm::isIntN(field.width + (field.kind == OperandField::EitherSign), value);
  }

  uint32_t number(StringRef text, const OperandField &field) const {
    if (field.kind == OperandField::FromHere && !set.takesJumps)
      refuse(current.name + " is encoded wrongly by the release that saved this file");
    int64_t value = 0;
    StringRef digits = text;
    const bool isHex = digits.consume_front_insensitive("0x");
    if (isLabel(text))
      value = labelValue(text, field.kind);
    else if (digits.getAsInteger(isHex ? 16 : 10, value))
      refuse(formatv("\"{0}\" is not a number or a label", text));
    if (!fits(value, field, isHex))
      refuse(formatv("{0} is out of range for {1}", text, current.name));
    if (const int step = field.step; value % step != 0)
      refuse(formatv("{0} is not a multiple of {1}", text, step));
    return static_cast<uint32_t>(value);
  }

  const InstructionSet &set;
  const Place &place;
  llvm::StringMap<uint32_t> registers, labels;
  Statement current;
};

} // namespace

AssembledProgram assemble(StringRef listing, const InstructionSet &set, const Place &place) {
  return Assembler(set, place).run(listing);
}

} // namespace gatec::logisim
