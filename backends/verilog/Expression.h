#pragma once

// Verilog widens operands to fit their context before it operates on them, so that `~borrow` in a
// sum of four bits is 14 or 15. Here every operand is already exactly as wide as its context.

#include "backends/verilog/Names.h"

#include <llvm/ADT/SetVector.h>

namespace gatec::verilog {

enum class Radix { Number, Bits };

/// "4'd9" for a number, and "4'b1001" or "16'hBEEF" for a pattern of bits.
std::string literal(uint64_t value, unsigned width, Radix radix = Radix::Number);
/// "[7:0] ", or nothing for one bit.
std::string range(unsigned width);

/// One branch of a `case`. The last has no labels, and is the default.
struct CaseArm {
  std::vector<uint64_t> labels;
  Value value;
};

std::vector<CaseArm> caseArms(const Cell &mux);

/// Spells the values of one module.
class Expressions {
public:
  Expressions(const Module &module, const Layout &layout, const Names &names)
      : module(module), layout(layout), names(names), aroundAddress(module.memories.size()) {}

  /// Its name, or else its formula.
  std::string text(Value value) { return operand(value).text; }
  /// The same, as the whole right-hand side of an assignment.
  std::string assigned(Value value);
  /// The formula of a cell, even of one with a name, as a whole right-hand side.
  std::string definition(Value value);
  /// For `if`: whether a one-bit value is 1, or whether it is 0.
  std::string condition(Value value, bool wanted = true);
  /// "posedge clk" or "negedge reset_n".
  std::string edge(Value value, bool rising);
  std::string caseLabel(const Cell &mux, const CaseArm &arm) const;

  /// Says what stands before and after the address in a read of a memory.
  void spellReads(unsigned memory, std::string before, std::string after) {
    aroundAddress[memory] = {std::move(before), std::move(after)};
  }
  /// The named cells that were spelt since the last call, in order.
  std::vector<Value> takeNamesRead() { return namesRead.takeVector(); }

private:
  /// Verilog's precedence, loosest first.
  enum Binding {
    Conditional,
    LogicalOr,
    LogicalAnd,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    Shift,
    Sum,
    Product,
    Unary,
    Primary
  };
  struct Text {
    std::string text;
    Binding binding = Primary;

    /// In brackets if it binds more loosely than `least`.
    std::string within(Binding least) const { return binding < least ? "(" + text + ")" : text; }
  };

  Text operand(Value value, Radix radix = Radix::Number);
  Text formula(Value value);
  Text concatenation(const Cell &cell);
  Text extension(const Cell &cell);
  Text inverse(Value value, StringRef sign);
  Text gate(const Cell &cell);
  std::optional<Value> reducedNet(const Cell &cell) const;
  Text choice(const Cell &cell);
  Text comparison(const Cell &cell, bool negated);
  Text arithmetic(const Cell &cell, bool standsAlone);
  Text widenedOperand(const Cell &reader, Value value);
  Text memoryRead(const Cell &cell);
  const Cell *inlined(Value value, Op op) const {
    return layout.isInline(value) && module[value].op == op ? &module[value] : nullptr;
  }

  const Module &module;
  const Layout &layout;
  const Names &names;
  std::vector<std::pair<std::string, std::string>> aroundAddress;
  llvm::SetVector<Value> namesRead;
};

} // namespace gatec::verilog
