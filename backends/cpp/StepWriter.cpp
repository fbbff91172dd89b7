#include "backends/cpp/StepWriter.h"

#include "backends/sim/portable/MemoryStore.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

namespace gatec::cpp {
namespace {

std::string literal(uint64_t number) {
  return number < 1024 ? std::to_string(number) + "u" : "0x" + llvm::utohexstr(number, true) + "u";
}

class StepWriter {
public:
  StepWriter(const StepPlan &plan, StringRef name, raw_ostream &out)
      : plan(plan), logic(plan.function.logic), name(name), out(out) {}

  void run() {
    for (size_t index = 0; index < plan.function.tables.size(); ++index)
      writeNumbers("", tableName(index), plan.function.tables[index], out);
    out << "inline bool " << name
        << "([[maybe_unused]] uint64_t *__restrict s, [[maybe_unused]] MemoryStore *m) {\n";
    block(0);
    if (logic.constant(plan.function.gaveUp) != 0U)
      line() << "if (" << use(plan.function.gaveUp) << ") return false;\n";
    conditionalBlocks();
    for (ArrayRef<Commit> run : plan.commitRuns())
      when(run.front().condition,
           [&] { llvm::for_each(run, [&](const Commit &c) { commit(c); }); });
    out << "  return true;\n}\n\n";
  }

private:
  raw_ostream &line() { return out.indent(2 * depth); }
  std::string tableName(size_t index) const { return formatv("{0}Table{1}", name, index); }

  std::string use(Value value) const {
    const Cell &cell = logic[value];
    if (!StepPlan::isUsedInPlace(cell))
      return "t" + std::to_string(value);
    return cell.op == Op::Input ? "s[" + std::to_string(cell.parameter) + "]"
                                : literal(cell.parameter);
  }

  /// A literal is only as wide as it needs to be, which matters on the left of a shift.
  std::string wide(Value value) const {
    return logic.constant(value) ? "uint64_t{" + use(value) + "}" : use(value);
  }

  void nested(function_ref<void()> body) {
    ++depth;
    body();
    --depth;
  }

  void when(Value condition, function_ref<void()> body) {
    if (logic.constant(condition) == 1U)
      return body();
    line() << "if (" << use(condition) << ") {\n";
    nested(body);
    line() << "}\n";
  }

  void conditionalBlocks() {
    llvm::DenseSet<Value> committed;
    for (const Commit &change : plan.function.commits)
      for (Value operand : {change.data, change.address, change.mask})
        if (operand != kNoValue)
          committed.insert(operand);
    for (auto [condition, id] : plan.conditional) {
      for (Value value : plan.blocks[id])
        if (committed.contains(value) && declared.insert(value).second)
          line() << "uint64_t " << use(value) << " = 0;\n";
      when(condition, [&, id = id] { block(id); });
    }
  }

  void block(StepPlan::BlockId id) {
    for (Value value : plan.blocks[id]) {
      if (const auto found = plan.branches.find(value); found != plan.branches.end())
        branch(value, found->second);
      else
        line() << (declared.contains(value) ? "" : "const uint64_t ") << use(value) << " = "
               << expression(logic[value]) << ";\n";
    }
  }

  void branch(Value value, ArrayRef<StepPlan::BlockId> arms) {
    const Cell &cell = logic[value];
    auto arm = [&](size_t index) {
      nested([&] {
        block(arms[index]);
        line() << use(value) << " = " << use(cell.operands[1 + index]) << ";\n";
      });
    };
    if (!declared.contains(value))
      line() << "uint64_t " << use(value) << ";\n";
    if (arms.size() == 2) {
      line() << "if (" << use(cell.operands[0]) << ") {\n";
      arm(1);
      line() << "} else {\n";
      arm(0);
    } else {
      line() << "switch (" << use(cell.operands[0]) << ") {\n";
      for (size_t index = 0; index < arms.size(); ++index) {
        if (llvm::is_contained(arms.take_front(index), arms[index]))
          continue;
        line() << caseLabels(arms, arms[index]) << "{\n";
        arm(index);
        line() << "} break;\n";
      }
    }
    line() << "}\n";
  }

  static std::string caseLabels(ArrayRef<StepPlan::BlockId> arms, StepPlan::BlockId id) {
    if (id == arms.back())
      return "default: ";
    std::string labels;
    for (size_t index = 0; index < arms.size(); ++index)
      if (arms[index] == id)
        labels += "case " + std::to_string(index) + ": ";
    return labels;
  }

  static std::string cut(const std::string &text, unsigned width) {
    return width == 64 ? text : "(" + text + ") & " + literal(lowMask(width));
  }

  std::string toSigned(Value value) const {
    return "toSigned(" + use(value) + ", " + std::to_string(logic[value].width) + ")";
  }

  std::string arithmetic(const Cell &cell) const {
    const Value right = cell.operands[1];
    const std::string a = wide(cell.operands[0]);
    const std::string b = use(right);
    const std::string both = "(" + a + ", " + b;
    const std::string size = ", " + std::to_string(cell.width) + ")";
    const bool staysInWord = logic[right].width <= 6;
    switch (cell.op) {
    case Op::Add: return cut(a + " + " + b, cell.width);
    case Op::Sub: return cut(a + " - " + b, cell.width);
    case Op::Mul: return cut(a + " * " + b, cell.width);
    case Op::MulHigh: return cut("multiplyHigh" + both + size, cell.width);
    case Op::Div: return cut("divide" + both + ")", cell.width);
    case Op::Rem: return "modulo" + both + ")";
    case Op::Equal: return a + " == " + b;
    case Op::Less: return a + " < " + b;
    case Op::SignedLess: return toSigned(cell.operands[0]) + " < " + toSigned(right);
    case Op::ShiftLeft:
      return cut(staysInWord ? a + " << " + b : "shiftLeft" + both + ")", cell.width);
    case Op::ShiftRight: return staysInWord ? a + " >> " + b : "shiftRight" + both + ")";
    default: return cut("signedShiftRight" + both + size, cell.width);
    }
  }

  std::string expression(const Cell &cell) const {
    const Value first = cell.operands[0];
    if (isArithmetic(cell.op))
      return arithmetic(cell);
    SmallVector<std::string> terms;
    switch (cell.op) {
    case Op::Input: return "s[" + use(first) + "]";
    case Op::Slice: {
      const std::string shifted =
          use(first) + (cell.parameter ? " >> " + std::to_string(cell.parameter) : "");
      const bool reachesTop = cell.parameter + cell.width == logic[first].width;
      return reachesTop ? shifted : shifted + " & " + literal(lowMask(cell.width));
    }
    case Op::Concat:
      for (unsigned low = 0; Value piece : cell.operands) {
        if (logic.constant(piece) != 0U)
          terms.push_back(low ? wide(piece) + " << " + std::to_string(low) : use(piece));
        low += logic[piece].width;
      }
      return llvm::join(terms, " | ");
    case Op::SignExtend: return cut("uint64_t(" + toSigned(first) + ")", cell.width);
    case Op::Not: return use(first) + " ^ " + literal(lowMask(cell.width));
    case Op::Mux: return select(cell);
    case Op::MemoryRead: return read(cell);
    default: // A Wire has one operand.
      for (Value operand : cell.operands)
        terms.push_back(use(operand));
      return llvm::join(terms, cell.op == Op::And ? " & " : cell.op == Op::Or ? " | " : " ^ ");
    }
  }

  std::string select(const Cell &cell) const {
    std::string text;
    for (size_t arm = cell.operands.size() - 2; arm > 0; --arm)
      text += use(cell.operands[0]) + " == " + std::to_string(arm) + " ? " +
              use(cell.operands[1 + arm]) + " : ";
    return text + use(cell.operands[1]);
  }

  std::string read(const Cell &cell) const {
    const std::string address = use(cell.operands[0]);
    if (plan.function.tableOf(cell))
      return tableName(cell.parameter - logic.memories.size()) + "[" + address + "]";
    const bool isFlat = logic.memories[cell.parameter].addressWidth <= MemoryStore::kLargestFlat;
    return formatv("m[{0}].read{1}({2})", cell.parameter, isFlat ? "Flat" : "Paged", address);
  }

  void commit(const Commit &change) {
    switch (change.kind) {
    case Commit::Kind::Slot: line() << "s[" << change.target << "] = " << use(change.data); break;
    case Commit::Kind::SlotAt:
      line() << "s[" << use(change.address) << "] = " << use(change.data);
      break;
    case Commit::Kind::Clear: line() << "m[" << change.target << "].clear()"; break;
    case Commit::Kind::Write:
      line() << formatv("m[{0}].write({1}, {2}, {3})", change.target, use(change.address),
                        use(change.data), use(change.mask));
    }
    out << ";\n";
  }

  const StepPlan &plan;
  const Module &logic;
  StringRef name;
  raw_ostream &out;
  unsigned depth = 1;
  /// Values that outlive the block that computes them.
  llvm::DenseSet<Value> declared;
};

} // namespace

void writeStep(const StepPlan &plan, StringRef name, raw_ostream &out) {
  StepWriter(plan, name, out).run();
}

void writeNumbers(StringRef type, StringRef name, ArrayRef<uint64_t> numbers, raw_ostream &out) {
  constexpr size_t kColumns = 100;
  const uint64_t largest = *std::max_element(numbers.begin(), numbers.end());
  const char *narrowest = largest >> 32   ? "uint64_t"
                          : largest >> 16 ? "uint32_t"
                          : largest >> 8  ? "uint16_t"
                                          : "uint8_t";
  out << "inline constexpr " << (type.empty() ? narrowest : type) << ' ' << name << "[] = {";
  size_t column = kColumns;
  for (uint64_t number : numbers) {
    const std::string text = std::to_string(number) + (number >> 63 ? "u," : ",");
    if ((column += text.size()) > kColumns) {
      out << "\n  ";
      column = 2 + text.size();
    }
    out << text;
  }
  out << "\n};\n\n";
}

} // namespace gatec::cpp
