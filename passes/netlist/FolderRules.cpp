// The identities that Folder applies as it makes a cell. Making a cell moves the others, so no
// rule holds a reference into the module across a call that makes one.

#include "passes/netlist/Folder.h"

#include <llvm/ADT/DenseSet.h>

namespace gatec {

Value Folder::simplify(Cell &cell) {
  if (cell.operands.empty())
    return kNoValue;
  const Value first = cell.operands.front();
  const Op firstOp = module[first].op;
  if (isArithmetic(cell.op))
    return simplifyArithmetic(cell);
  switch (cell.op) {
  case Op::Wire: return first;
  case Op::Slice: return simplifySlice(cell);
  case Op::Concat: return simplifyConcat(cell);
  case Op::SignExtend:
    if (cell.width == width(first))
      return first;
    return firstOp == Op::SignExtend ? signExtend(module[first].operands[0], cell.width) : kNoValue;
  case Op::Not:
    if (firstOp == Op::SignExtend && width(module[first].operands[0]) == 1)
      return repeat(bitNot(module[first].operands[0]), cell.width);
    return firstOp == Op::Not ? module[first].operands[0] : kNoValue;
  case Op::And:
  case Op::Or:
  case Op::Xor: return simplifyGate(cell);
  case Op::Mux: return simplifyMux(cell);
  default: return kNoValue;
  }
}

Value Folder::simplifySlice(const Cell &cell) {
  const Value whole = cell.operands[0];
  const unsigned low = cell.parameter;
  const unsigned end = low + cell.width;
  if (cell.width == width(whole))
    return whole;
  const Op op = module[whole].op;
  if (op == Op::Slice)
    return slice(module[whole].operands[0], low + module[whole].parameter, cell.width);
  if (op == Op::SignExtend) {
    const Value narrow = module[whole].operands[0];
    const unsigned from = std::min(low, width(narrow) - 1);
    return signExtend(slice(narrow, from, std::min(end, width(narrow)) - from), cell.width);
  }
  if (op != Op::Concat)
    return kNoValue;
  SmallVector<Value, 8> kept;
  unsigned start = 0;
  for (Value piece :
       SmallVector<Value, 8>(module[whole].operands.begin(), module[whole].operands.end())) {
    const unsigned from = std::max(low, start);
    const unsigned to = std::min(end, start + width(piece));
    if (from < to)
      kept.push_back(slice(piece, from - start, to - from));
    start += width(piece);
  }
  return concat(kept);
}

/// Two neighbouring pieces of a Concat as one, if they are constants, neighbouring bits of one
/// value, or copies of one bit.
Value Folder::join(Value low, Value high) {
  const unsigned total = width(low) + width(high);
  const Cell &a = module[low];
  const Cell &b = module[high];
  if (a.op == Op::Constant && b.op == Op::Constant)
    return constant(a.parameter | b.parameter << a.width, total);
  if (a.op == Op::Slice && b.op == Op::Slice && a.operands == b.operands &&
      a.parameter + a.width == b.parameter)
    return slice(a.operands[0], a.parameter, total);
  auto repeated = [&](Value value) {
    return module[value].op == Op::SignExtend ? module[value].operands[0] : value;
  };
  const Value bit = repeated(low);
  return bit == repeated(high) && width(bit) == 1 ? repeat(bit, total) : kNoValue;
}

Value Folder::simplifyConcat(Cell &cell) {
  SmallVector<Value, 8> pieces;
  for (Value operand : cell.operands) {
    if (module[operand].op == Op::Concat)
      llvm::append_range(pieces, module[operand].operands);
    else
      pieces.push_back(operand);
  }
  cell.operands.clear();
  for (Value piece : pieces) {
    const Value joined = cell.operands.empty() ? kNoValue : join(cell.operands.back(), piece);
    if (joined == kNoValue)
      cell.operands.push_back(piece);
    else
      cell.operands.back() = joined;
  }
  return cell.operands.size() == 1 ? cell.operands[0] : kNoValue;
}

bool Folder::areOpposite(Value a, Value b) const {
  return (module[a].op == Op::Not && module[a].operands[0] == b) ||
         (module[b].op == Op::Not && module[b].operands[0] == a);
}

Value Folder::simplifyGate(Cell &cell) {
  const Op op = cell.op;
  const uint64_t mask = lowMask(cell.width);
  const uint64_t identity = op == Op::And ? mask : 0;
  uint64_t fixed = identity;
  SmallVector<Value, 4> kept;
  llvm::SmallDenseSet<Value, 8> seen;
  for (Value operand : cell.operands) {
    if (const std::optional<uint64_t> value = module.constant(operand))
      fixed = op == Op::And ? fixed & *value : op == Op::Or ? fixed | *value : fixed ^ *value;
    else if (seen.insert(operand).second)
      kept.push_back(operand);
    else if (op == Op::Xor && seen.erase(operand))
      llvm::erase_value(kept, operand);
  }
  if (kept.empty())
    return constant(fixed, cell.width);
  if (op == Op::Xor && fixed == mask)
    return bitNot(bitXor(kept));
  if (op == Op::Xor && kept.size() == 2 && areOpposite(kept[0], kept[1]))
    return constant(~fixed, cell.width);
  if (op != Op::Xor)
    for (Value operand : kept)
      if (module[operand].op == Op::Not && seen.contains(module[operand].operands[0]))
        return constant(~identity, cell.width);
  auto isRepeatedBit = [&](Value operand) {
    return module[operand].op == Op::SignExtend && width(module[operand].operands[0]) == 1;
  };
  if (fixed == identity && llvm::all_of(kept, isRepeatedBit)) {
    for (Value &operand : kept)
      operand = module[operand].operands[0];
    return repeat(gate(op, kept), cell.width);
  }
  if (fixed != identity)
    kept.push_back(constant(fixed, cell.width));
  cell.operands = kept;
  return kept.size() == 1 ? kept[0] : kNoValue;
}

Value Folder::simplifyMux(Cell &cell) {
  const Value select = cell.operands[0];
  const MutableArrayRef<Value> arms = MutableArrayRef<Value>(cell.operands).drop_front();
  if (const std::optional<uint64_t> chosen = module.constant(select))
    return arms[*chosen];
  for (size_t index = 0; index < arms.size(); ++index)
    if (const Cell &arm = module[arms[index]]; arm.op == Op::Mux && arm.operands[0] == select)
      arms[index] = arm.operands[1 + index];
  if (llvm::all_equal(arms))
    return arms[0];
  if (arms.size() == 2)
    return simplifyChoice(select, arms[1], arms[0]);
  const size_t half = arms.size() / 2;
  const KnownBits top = known(select);
  if (!((top.zeros | top.ones) & half))
    return kNoValue;
  return mux(slice(select, 0, width(select) - 1), arms.slice(top.ones & half, half));
}

Value Folder::simplifyChoice(Value condition, Value ifOne, Value ifZero) {
  if (module[condition].op == Op::Not)
    return choose(module[condition].operands[0], ifZero, ifOne);
  if (isAllOnes(ifOne) && isZero(ifZero))
    return repeat(condition, width(ifOne));
  if (isZero(ifOne) && isAllOnes(ifZero))
    return repeat(bitNot(condition), width(ifOne));
  if (width(ifOne) > 1)
    return kNoValue;
  if (isZero(ifZero) || ifZero == condition)
    return bitAnd({condition, ifOne});
  if (isAllOnes(ifOne) || ifOne == condition)
    return bitOr({condition, ifZero});
  if (isZero(ifOne))
    return bitAnd({bitNot(condition), ifZero});
  if (isAllOnes(ifZero))
    return bitOr({bitNot(condition), ifOne});
  return areOpposite(ifOne, ifZero) ? bitXor({condition, ifZero}) : kNoValue;
}

Value Folder::simplifyEqual(Value a, Value b) {
  if (a == b)
    return ones(1);
  if (module.constant(a))
    std::swap(a, b);
  const std::optional<uint64_t> wanted = module.constant(b);
  if (!wanted)
    return kNoValue;
  if (width(a) == 1)
    return *wanted ? a : bitNot(a);
  if (module[a].op == Op::SignExtend && (*wanted == 0 || isAllOnes(b)))
    return equals(module[a].operands[0], *wanted);
  // Known bits agree with the constant, or the result would be known.
  const uint64_t open = lowMask(width(a)) & ~(known(a).zeros | known(a).ones);
  const unsigned low = llvm::countTrailingZeros(open);
  const unsigned count = 64 - llvm::countLeadingZeros(open) - low;
  if (module[a].op == Op::Concat && open && count < width(a))
    return equals(slice(a, low, count), *wanted >> low);
  return kNoValue;
}

Value Folder::shiftByConstant(Op op, Value a, uint64_t distance) {
  const unsigned size = width(a);
  if (op == Op::SignedShiftRight) {
    distance = std::min<uint64_t>(distance, size - 1);
    return signExtend(slice(a, distance, size - distance), size);
  }
  if (distance >= size)
    return zeros(size);
  if (op == Op::ShiftRight)
    return zeroExtend(slice(a, distance, size - distance), size);
  return distance == 0 ? a : concat({zeros(distance), slice(a, 0, size - distance)});
}

Value Folder::simplifyArithmetic(const Cell &cell) {
  const Value a = cell.operands[0];
  const Value b = cell.operands[1];
  if (isShift(cell.op)) {
    const std::optional<uint64_t> distance = module.constant(b);
    return distance ? shiftByConstant(cell.op, a, *distance) : isZero(a) ? a : kNoValue;
  }
  switch (cell.op) {
  case Op::Add: return isZero(a) ? b : isZero(b) ? a : kNoValue;
  case Op::Sub: return isZero(b) ? a : a == b ? zeros(cell.width) : kNoValue;
  case Op::Mul:
    if (isZero(a) || module.constant(b) == 1U)
      return a;
    return isZero(b) || module.constant(a) == 1U ? b : kNoValue;
  case Op::MulHigh: return isZero(a) ? a : isZero(b) ? b : kNoValue;
  case Op::Div: return module.constant(b) == 1U ? a : kNoValue;
  case Op::Equal: return simplifyEqual(a, b);
  case Op::Less: return a == b || isZero(b) || isAllOnes(a) ? zeros(1) : kNoValue;
  case Op::SignedLess: return a == b ? zeros(1) : kNoValue;
  default: return kNoValue;
  }
}

} // namespace gatec
