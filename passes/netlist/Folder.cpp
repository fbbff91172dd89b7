// Constant propagation, bit by bit, and structural hashing. FolderRules.cpp has the identities.

#include "passes/netlist/Folder.h"

#include "ir/portable/Arithmetic.h"
#include "passes/netlist/StartingDelays.h"

namespace gatec {

static bool isCommutative(Op op) {
  return isGate(op) || op == Op::Add || op == Op::Mul || op == Op::Equal;
}

static uint64_t hashOf(const Cell &cell) {
  auto mix = [](uint64_t x) { return (x ^ x >> 31) * 0x9e3779b97f4a7c15; };
  uint64_t operands = 0;
  for (Value operand : cell.operands)
    operands = (isCommutative(cell.op) ? operands : mix(operands)) + mix(mix(operand + 1));
  const uint64_t kind = static_cast<uint64_t>(cell.op) << 8 | cell.width;
  // DenseMap reserves the two highest keys.
  return mix(mix(mix(kind) + cell.parameter) + operands) >> 2;
}

static bool computeSame(const Cell &a, const Cell &b) {
  if (a.op != b.op || a.width != b.width || a.parameter != b.parameter || a.trigger != b.trigger)
    return false;
  return a.operands == b.operands ||
         (isCommutative(a.op) && std::is_permutation(a.operands.begin(), a.operands.end(),
                                                     b.operands.begin(), b.operands.end()));
}

Value Folder::add(Cell cell) {
  if (cell.op == Op::Register || cell.op == Op::Latch || cell.width == 0)
    return reserve(std::move(cell));
  const KnownBits deduced = deduce(cell);
  if (cell.op == Op::Constant && cell.parameter == 0) {
    Value &zero = zeroOfWidth[cell.width];
    return zero = zero == kNoValue ? findOrAppend(std::move(cell), deduced) : zero;
  }
  if (cell.op != Op::Constant && (deduced.zeros | deduced.ones) == lowMask(cell.width))
    return constant(deduced.ones, cell.width);
  const Value simpler = simplify(cell);
  return simpler == kNoValue ? findOrAppend(std::move(cell), deduced) : simpler;
}

Value Folder::remake(const Cell &pattern, ArrayRef<Value> operands) {
  if (delayStartsLow(pattern))
    return add({pattern.op,
                pattern.width,
                pattern.trigger,
                part,
                scope,
                pattern.parameter,
                {operands.front()}});
  return make(pattern.op, pattern.width, operands, pattern.parameter);
}

Value Folder::findOrAppend(Cell cell, KnownBits deduced) {
  for (uint64_t hash = hashOf(cell);; ++hash) {
    const auto [entry, isNew] = byHash.try_emplace(hash, module.cells.size());
    if (isNew)
      break;
    if (computeSame(module[entry->second], cell))
      return entry->second;
  }
  bits.resize(module.cells.size());
  bits.push_back(deduced);
  return reserve(std::move(cell));
}

void Folder::limitTo(Value value, uint64_t mask) {
  bits.resize(module.cells.size());
  bits[value].zeros = lowMask(width(value)) & ~mask;
}

KnownBits Folder::deduce(const Cell &cell) const {
  const uint64_t mask = lowMask(cell.width);
  auto exactly = [&](uint64_t value) { return KnownBits{~value & mask, value & mask}; };
  if (cell.op == Op::Constant)
    return exactly(cell.parameter);
  const Value first = cell.operands.front();
  KnownBits result = known(first);
  const ArrayRef<Value> rest = ArrayRef<Value>(cell.operands).drop_front();

  if (isArithmetic(cell.op)) {
    const std::optional<uint64_t> a = module.constant(first);
    const std::optional<uint64_t> b = module.constant(rest[0]);
    if (a && b)
      return exactly(calculate(cell.op, *a, *b, width(first)));
    const KnownBits other = known(rest[0]);
    const bool differ = (result.zeros & other.ones) | (result.ones & other.zeros);
    return cell.op == Op::Equal && differ ? exactly(0) : KnownBits{};
  }
  switch (cell.op) {
  case Op::Wire: return result;
  case Op::Delay: return {result.zeros, delayStartsLow(cell) ? 0 : result.ones};
  case Op::Not: return {result.ones, result.zeros};
  case Op::Slice:
    return {result.zeros >> cell.parameter & mask, result.ones >> cell.parameter & mask};
  case Op::SignExtend:
    return {toSigned(result.zeros, width(first)) & mask,
            toSigned(result.ones, width(first)) & mask};
  case Op::Concat:
    for (unsigned low = width(first); Value piece : rest) {
      result = {result.zeros | known(piece).zeros << low, result.ones | known(piece).ones << low};
      low += width(piece);
    }
    return result;
  case Op::And:
    for (Value operand : rest)
      result = {result.zeros | known(operand).zeros, result.ones & known(operand).ones};
    return result;
  case Op::Or:
    for (Value operand : rest)
      result = {result.zeros & known(operand).zeros, result.ones | known(operand).ones};
    return result;
  case Op::Xor:
    for (Value operand : rest) {
      const KnownBits other = known(operand);
      result = {(result.zeros & other.zeros) | (result.ones & other.ones),
                (result.zeros & other.ones) | (result.ones & other.zeros)};
    }
    return result;
  case Op::Mux:
    result = {mask, mask};
    for (Value arm : rest)
      result = {result.zeros & known(arm).zeros, result.ones & known(arm).ones};
    return result;
  default: return {};
  }
}

} // namespace gatec
