#include "backends/verilog/Idioms.h"

#include "backends/verilog/Editor.h"
#include "passes/netlist/CellOrder.h"

namespace gatec::verilog {
namespace {

class Rewriter : Editor {
public:
  Rewriter(Module &module, ArrayRef<Part> parts)
      : Editor(module), parts(parts), uses(module.cells.size()) {
    for (const Cell &cell : module.cells)
      for (Value operand : cell.operands)
        ++uses[operand];
    for (const ModulePort &port : module.ports)
      ++uses[port.value];
  }

  void run() {
    for (Value value : orderCells(module).cells) {
      for (Value &operand : module[value].operands)
        operand = driver(operand);
      part = module[value].part;
      if (const Value better = rewrite(Cell(module[value])); better != kNoValue) {
        uses.resize(module.cells.size(), 1);
        uses[better] += uses[value] - 1;
        replace(value, better);
        if (module[better].name.empty() && !is(better, Op::Input) && !is(better, Op::Constant))
          module[better].name = module[value].name;
      }
    }
    forEachCell([&](Value value, const Cell &cell) {
      if (cell.op == Op::Register)
        foldEnableIntoChoices(value);
    });
  }

private:
  /// An equal value that reads better, or kNoValue.
  Value rewrite(const Cell &cell) {
    switch (cell.op) {
    case Op::Slice: return narrowedArithmetic(cell);
    case Op::Not: return withoutInverters(cell);
    case Op::And: return cell.width > 1 ? maskAsChoice(cell) : kNoValue;
    case Op::Or: return joinedChoices(cell);
    case Op::Mux: return withPlainSelect(cell);
    case Op::Add: return asSubtraction(cell);
    case Op::MulHigh: return highProduct(cell);
    case Op::Div:
    case Op::Rem: return definedDivision(cell);
    default: return kNoValue;
    }
  }

  /// Whether a cell is an `op` that can be taken apart, as it has no name and one reader.
  bool isSpare(Value value, Op op) const {
    return is(value, op) && module[value].name.empty() &&
           (value >= uses.size() || uses[value] == 1);
  }

  /// A sum whose carry is unused needs no extra bit.
  Value narrowedArithmetic(const Cell &slice) {
    return slice.parameter == 0 && narrows(slice.operands[0])
               ? lowBits(slice.operands[0], slice.width, kMaxTerms)
               : kNoValue;
  }

  bool narrows(Value value) const {
    return isSpare(value, Op::Add) || isSpare(value, Op::Sub) || isSpare(value, Op::Mul);
  }

  Value lowBits(Value value, unsigned width, unsigned depth) {
    if (depth == 0 || !narrows(value))
      return bits(value, 0, width);
    const Value a = lowBits(driver(module[value].operands[0]), width, depth - 1);
    const Value b = lowBits(driver(module[value].operands[1]), width, depth - 1);
    const Value result = binary(module[value].op, a, b);
    const Value better = is(result, Op::Add) ? asSubtraction(Cell(module[result])) : kNoValue;
    return better == kNoValue ? result : better;
  }

  /// `~(~a & ~b)` is `a | b`, unless someone drew it so.
  Value withoutInverters(const Cell &inverter) {
    const Value inner = inverter.operands[0];
    if (is(inner, Op::Not) && module[inner].name.empty())
      return module[inner].operands[0];
    if (StringRef(parts[inverter.part].kind).endswith("Gate") ||
        !(isSpare(inner, Op::And) || isSpare(inner, Op::Or)))
      return kNoValue;
    SmallVector<Value, 4> operands = module[inner].operands;
    const size_t inverted = llvm::count_if(operands, [&](Value term) { return is(term, Op::Not); });
    if (inverted * 2 < operands.size())
      return kNoValue;
    for (Value &operand : operands)
      operand = invert(operand);
    return gate(is(inner, Op::And) ? Op::Or : Op::And, operands);
  }

  /// `{8{on}} & a` is `on ? a : 0`.
  Value maskAsChoice(const Cell &cell) {
    for (unsigned side = 0; side < 2 && cell.operands.size() == 2; ++side)
      if (isSpareMask(cell.operands[side]))
        return plainChoice(repeatedBit(cell.operands[side]), cell.operands[1 - side],
                           zeros(cell.width));
    return kNoValue;
  }

  bool isSpareMask(Value value) const {
    return is(value, Op::SignExtend) && module[value].name.empty() &&
           width(module[value].operands[0]) == 1;
  }

  Value plainChoice(Value condition, Value ifOne, Value ifZero) {
    return is(condition, Op::Not) && module[condition].name.empty()
               ? choose(module[condition].operands[0], ifZero, ifOne)
               : choose(condition, ifOne, ifZero);
  }

  Value withPlainSelect(const Cell &mux) {
    const bool inverted = is(mux.operands[0], Op::Not) && module[mux.operands[0]].name.empty();
    return inverted && mux.operands.size() == 3
               ? plainChoice(mux.operands[0], mux.operands[2], mux.operands[1])
               : kNoValue;
  }

  /// `(on ? a : 0) | (on ? 0 : b)` is `on ? a : b`.
  Value joinedChoices(const Cell &cell) {
    if (cell.operands.size() != 2 || !isSpare(cell.operands[0], Op::Mux) ||
        !isSpare(cell.operands[1], Op::Mux))
      return kNoValue;
    const Cell a = module[cell.operands[0]], b = module[cell.operands[1]];
    if (a.operands[0] != b.operands[0])
      return kNoValue;
    SmallVector<Value, 4> arms;
    for (auto [left, right] : llvm::drop_begin(llvm::zip(a.operands, b.operands))) {
      if (!isZero(left) && !isZero(right))
        return kNoValue;
      arms.push_back(isZero(left) ? right : left);
    }
    return mux(a.operands[0], arms);
  }

  /// `a + 8'hFF` is `a - 1`.
  Value asSubtraction(const Cell &sum) {
    const bool addsMinusOne =
        sum.width > 2 && sum.width <= 64 && module.constant(sum.operands[1]) == lowMask(sum.width);
    return addsMinusOne ? binary(Op::Sub, sum.operands[0], constant(1, sum.width)) : kNoValue;
  }

  Value highProduct(const Cell &cell) {
    const Value a = zeroExtend(cell.operands[0], 2 * cell.width);
    const Value product = binary(Op::Mul, a, zeroExtend(cell.operands[1], 2 * cell.width));
    return slice(product, cell.width, cell.width);
  }

  /// `b == 0 ? 1 : b` is how a part avoids dividing by zero itself.
  bool isNeverZero(Value value) const {
    const Cell &cell = module[value];
    if (cell.op == Op::Concat)
      return isNeverZero(cell.operands[0]);
    if (cell.op != Op::Mux || cell.operands.size() != 3)
      return module.constant(value).value_or(0) != 0;
    const Cell &test = module[cell.operands[0]];
    return test.op == Op::Equal && test.operands[0] == cell.operands[1] &&
           isZero(test.operands[1]) && module.constant(cell.operands[2]).value_or(0) != 0;
  }

  /// Verilog gives x for a division by zero.
  Value definedDivision(const Cell &cell) {
    const Value a = cell.operands[0], b = cell.operands[1];
    if (isNeverZero(b))
      return kNoValue;
    const Value byZero = cell.op == Op::Div ? ones(cell.width) : a;
    if (isZero(b))
      return byZero;
    const Value isByZero = equals(b, 0);
    return choose(isByZero, byZero, binary(cell.op, a, b));
  }

  /// What a choice comes to where `condition`, which may have made it already, is 1.
  Value assuming(Value condition, Value data) const {
    const Cell &choice = module[driver(data)];
    if (choice.op != Op::Mux || choice.operands.size() != 3 || !choice.name.empty())
      return data;
    const Value select = driver(choice.operands[0]);
    for (Value term : is(condition, Op::And) ? ArrayRef<Value>(module[condition].operands)
                                             : ArrayRef<Value>(condition)) {
      if (driver(term) == select)
        return choice.operands[2];
      if (is(term, Op::Not) && driver(module[term].operands[0]) == select)
        return choice.operands[1];
    }
    return data;
  }

  /// `if (load | count) q <= load ? d : q + 1` is `if (load) q <= d; else if (count) q <= q + 1`.
  void foldEnableIntoChoices(Value value) {
    const Value enable = driver(module[value].operands[RegisterPin::Enable]);
    Value &stored = module[value].operands[RegisterPin::Data];
    const Value data = stored = driver(assuming(enable, stored));
    if (!isSpare(enable, Op::Or) || !isSpare(data, Op::Mux) || module[data].operands.size() != 3)
      return;
    const Cell choice = module[data];
    SmallVector<Value, 4> others = module[enable].operands;
    llvm::erase_value(others, choice.operands[0]);
    if (others.size() == module[enable].operands.size() || others.empty())
      return;
    const Value counts = bitOr(others);
    const Value otherwise = choose(counts, assuming(counts, choice.operands[1]), value);
    const Value always = ones(1);
    module[data].operands[1] = otherwise;
    module[value].operands[RegisterPin::Enable] = always;
  }

  static constexpr unsigned kMaxTerms = 8;
  ArrayRef<Part> parts;
  std::vector<unsigned> uses;
};

} // namespace

void applyIdioms(Module &module, ArrayRef<Part> parts) { Rewriter(module, parts).run(); }

} // namespace gatec::verilog
