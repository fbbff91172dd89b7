#include "backends/verilog/Expression.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

namespace gatec::verilog {

std::string literal(uint64_t value, unsigned width, Radix radix) {
  const std::string size = llvm::utostr(width);
  if (width == 1)
    return value ? "1'b1" : "1'b0";
  if (radix == Radix::Number && value <= 1024 && (width < 8 || value != lowMask(width)))
    return size + "'d" + llvm::utostr(value);
  if (value == 0)
    return size + "'b0";
  if (width >= 8)
    return size + "'h" + llvm::utohexstr(value, false, (std::min(width, 64U) + 3) / 4);
  std::string text = size + "'b";
  for (unsigned bit = width; bit-- > 0;)
    text += value >> bit & 1 ? '1' : '0';
  return text;
}

std::string range(unsigned width) { return width == 1 ? "" : sliceText("", 0, width) + " "; }

std::vector<CaseArm> caseArms(const Cell &mux) {
  llvm::MapVector<Value, std::vector<uint64_t>> labels;
  for (size_t index = 1; index < mux.operands.size(); ++index)
    labels[mux.operands[index]].push_back(index - 1);
  std::vector<CaseArm> arms;
  size_t commonest = 0;
  for (auto &[value, numbers] : labels) {
    if (!arms.empty() && numbers.size() >= arms[commonest].labels.size())
      commonest = arms.size();
    arms.push_back({std::move(numbers), value});
  }
  std::rotate(arms.begin() + commonest, arms.begin() + commonest + 1, arms.end());
  arms.back().labels.clear();
  return arms;
}

std::string Expressions::caseLabel(const Cell &mux, const CaseArm &arm) const {
  std::vector<std::string> labels;
  for (uint64_t label : arm.labels)
    labels.push_back(literal(label, module[mux.operands[0]].width));
  return labels.empty() ? "default:" : llvm::join(labels, ", ") + ":";
}

std::string Expressions::assigned(Value value) {
  return layout.isInline(value) ? definition(value) : text(value);
}

std::string Expressions::definition(Value value) {
  const bool standsAlone = layout.forms[value] == Form::Unpacked || isShift(module[value].op);
  return (standsAlone ? arithmetic(module[value], true) : formula(value)).text;
}

std::string Expressions::condition(Value value, bool wanted) {
  if (const Cell *inverter = inlined(value, Op::Not))
    return condition(inverter->operands[0], !wanted);
  return wanted ? text(value) : inverse(value, "!").text;
}

std::string Expressions::edge(Value value, bool rising) {
  if (const Cell *inverter = inlined(value, Op::Not))
    return edge(inverter->operands[0], !rising);
  return (rising ? "posedge " : "negedge ") + text(value);
}

Expressions::Text Expressions::operand(Value value, Radix radix) {
  if (const std::optional<uint64_t> number = module.constant(value))
    return {literal(*number, module[value].width, radix)};
  if (layout.isInline(value))
    return formula(value);
  namesRead.insert(value);
  return {names.cells[value]};
}

Expressions::Text Expressions::formula(Value value) {
  const Cell &cell = module[value];
  switch (cell.op) {
  case Op::Constant: return operand(value);
  case Op::Wire:
  case Op::Delay: return operand(cell.operands[0]);
  case Op::Slice: return {sliceText(text(cell.operands[0]), cell.parameter, cell.width)};
  case Op::Concat: return concatenation(cell);
  case Op::SignExtend: return extension(cell);
  case Op::Not: return inverse(cell.operands[0], "~");
  case Op::And:
  case Op::Or:
  case Op::Xor: return gate(cell);
  case Op::Mux: return choice(cell);
  case Op::Bus: return {llvm::utostr(cell.width) + "'bz"};
  case Op::TriState:
    return {operand(cell.operands[0]).within(LogicalOr) + " ? " +
                operand(cell.operands[1]).within(LogicalOr) + " : " + llvm::utostr(cell.width) +
                "'bz",
            Conditional};
  case Op::MemoryRead: return memoryRead(cell);
  default: return isComparison(cell.op) ? comparison(cell, false) : arithmetic(cell, false);
  }
}

Expressions::Text Expressions::concatenation(const Cell &cell) {
  SmallVector<std::string> pieces;
  for (Value piece : llvm::reverse(cell.operands))
    pieces.push_back(operand(piece, Radix::Bits).text);
  return {"{" + llvm::join(pieces, ", ") + "}"};
}

Expressions::Text Expressions::extension(const Cell &cell) {
  const unsigned from = module[cell.operands[0]].width;
  const std::string narrow = text(cell.operands[0]);
  if (from == 1)
    return {"{" + llvm::utostr(cell.width) + "{" + narrow + "}}"};
  std::string signs = sliceText(narrow, from - 1, 1);
  if (cell.width - from > 1)
    signs = "{" + llvm::utostr(cell.width - from) + "{" + signs + "}}";
  return {"{" + signs + ", " + narrow + "}"};
}

Expressions::Text Expressions::inverse(Value value, StringRef sign) {
  if (layout.isInline(value) && isComparison(module[value].op))
    return comparison(module[value], true);
  return {sign.str() + operand(value).within(Primary), Unary};
}

/// The net whose bits are exactly the gate's operands.
std::optional<Value> Expressions::reducedNet(const Cell &cell) const {
  const Cell *first = inlined(cell.operands[0], Op::Slice);
  if (!first || cell.width > 1 || cell.operands.size() < 3)
    return std::nullopt;
  uint64_t bits = 0;
  for (Value value : cell.operands) {
    const Cell *slice = inlined(value, Op::Slice);
    if (!slice || slice->operands != first->operands || slice->parameter >= 64)
      return std::nullopt;
    bits |= uint64_t{1} << slice->parameter;
  }
  const Value net = first->operands[0];
  const bool whole =
      cell.operands.size() == module[net].width && bits == lowMask(module[net].width);
  return whole ? std::optional(net) : std::nullopt;
}

Expressions::Text Expressions::gate(const Cell &cell) {
  std::string sign = cell.op == Op::And ? "&" : cell.op == Op::Or ? "|" : "^";
  Binding binding = cell.op == Op::And ? BitAnd : cell.op == Op::Or ? BitOr : BitXor;
  // In brackets beside any other operator: `a & &b` is too easily misread.
  if (const std::optional<Value> net = reducedNet(cell))
    return {sign + text(*net), Conditional};

  SmallVector<Text, 4> terms;
  for (Value value : cell.operands)
    terms.push_back(operand(value, Radix::Bits));
  auto isTest = [](const Text &term) {
    return term.binding == LogicalOr || term.binding == LogicalAnd || term.binding == Equality ||
           term.binding == Relation;
  };
  const bool logical = cell.op != Op::Xor && llvm::any_of(terms, isTest);
  if (logical) {
    sign += sign;
    binding = cell.op == Op::And ? LogicalAnd : LogicalOr;
  }
  // Of the precedences between unlike operators, readers know only that AND comes before OR.
  std::string joined;
  for (const Text &term : terms) {
    const bool plain = term.binding == binding || (logical && isTest(term)) ||
                       (cell.op == Op::Or && term.binding == BitAnd);
    joined += (joined.empty() ? "" : " " + sign + " ") + term.within(plain ? binding : Unary);
  }
  return {joined, binding};
}

Expressions::Text Expressions::choice(const Cell &cell) {
  const Value select = cell.operands[0];
  if (module[select].width == 1)
    return {operand(select).within(LogicalOr) + " ? " +
                operand(cell.operands[2]).within(LogicalOr) + " : " + text(cell.operands[1]),
            Conditional};
  const std::string selectText = operand(select).within(Unary);
  std::string chain;
  for (const CaseArm &arm : caseArms(cell)) {
    SmallVector<std::string, 2> tests;
    for (uint64_t label : arm.labels)
      tests.push_back(selectText + " == " + literal(label, module[select].width));
    chain += tests.empty()
                 ? text(arm.value)
                 : llvm::join(tests, " || ") + " ? " + operand(arm.value).within(LogicalOr) + " : ";
  }
  return {chain, Conditional};
}

Expressions::Text Expressions::comparison(const Cell &cell, bool negated) {
  // `count > 9` reads better than `9 < count`.
  const bool swapped = module.constant(cell.operands[0]).has_value();
  auto side = [&](unsigned index) {
    const Text term = operand(cell.operands[index ^ swapped]);
    return cell.op == Op::SignedLess ? "$signed(" + term.text + ")" : term.within(Sum);
  };
  const char *sign = cell.op == Op::Equal ? (negated ? " != " : " == ")
                     : swapped            ? (negated ? " <= " : " > ")
                                          : (negated ? " >= " : " < ");
  const std::string left = side(0);
  return {left + sign + side(1), cell.op == Op::Equal ? Equality : Relation};
}

/// An assignment widens a sum by itself, so `{carry, sum} = a + b` needs no leading zeros. That
/// holds only for an operand that widening cannot change, which is one with no operator outside.
Expressions::Text Expressions::widenedOperand(const Cell &reader, Value value) {
  if (const Cell &cell = module[value];
      layout.isInline(value) && cell.op >= Op::Add && cell.op <= Op::Mul && reader.op != Op::Mul)
    return arithmetic(cell, true);
  const Cell *padded = inlined(value, Op::Concat);
  if (!padded || module.constant(padded->operands.back()) != 0U)
    return operand(value);
  ArrayRef<Value> low = ArrayRef<Value>(padded->operands).drop_back();
  const unsigned zeros = module[padded->operands.back()].width;
  // Lint accepts a gap of one bit in a sum, and any in a product.
  if (zeros > 1 && reader.op != Op::Mul) {
    Cell narrower = *padded;
    narrower.operands.pop_back();
    const std::string rest = concatenation(narrower).text.substr(1);
    return {"{" + literal(0, zeros - 1, Radix::Bits) + ", " + rest};
  }
  if (low.size() > 1)
    return concatenation({.operands = {low.begin(), low.end()}});
  Text narrow = operand(low.front());
  return narrow.binding == Primary ? narrow : operand(value);
}

Expressions::Text Expressions::arithmetic(const Cell &cell, bool standsAlone) {
  const Value a = cell.operands[0], b = cell.operands[1];
  if (isShift(cell.op)) {
    const Text shifted = operand(a);
    const std::string distance = operand(b).within(Unary);
    if (cell.op != Op::SignedShiftRight)
      return {shifted.within(Unary) + (cell.op == Op::ShiftLeft ? " << " : " >> ") + distance,
              Shift};
    // Any unsigned neighbour would make the shift unsigned too.
    const std::string alone = "$signed(" + shifted.text + ") >>> " + distance;
    return standsAlone ? Text{alone, Shift} : Text{"$unsigned(" + alone + ")"};
  }
  auto side = [&](Value value) {
    return standsAlone ? widenedOperand(cell, value) : operand(value);
  };
  if (cell.op == Op::Sub && module.constant(a) == 0U)
    return {"-" + operand(b).within(Primary), Unary};
  const Binding binding = cell.op == Op::Add || cell.op == Op::Sub ? Sum : Product;
  const char *sign =
      std::array{" + ", " - ", " * ", "", " / ", " % "}[static_cast<unsigned>(cell.op) -
                                                        static_cast<unsigned>(Op::Add)];
  const std::string left = side(a).within(binding);
  return {left + sign + side(b).within(binding == Sum ? Product : Unary), binding};
}

Expressions::Text Expressions::memoryRead(const Cell &cell) {
  const auto &[before, after] = aroundAddress[cell.parameter];
  return {before + text(cell.operands[0]) + after};
}

} // namespace gatec::verilog
