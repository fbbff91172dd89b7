#include "frontend/floating/Wide.h"

#include "ir/Limits.h"

namespace gatec::floating {

Wide::Wide(Builder &ops, ArrayRef<Value> lowestFirst) : ops(&ops) {
  SmallVector<Value, 4> pending;
  unsigned room = kMaxWidth;
  for (Value piece : lowestFirst)
    for (unsigned low = 0; low < ops.width(piece);) {
      const unsigned taken = std::min(room, ops.width(piece) - low);
      pending.push_back(ops.slice(piece, low, taken));
      low += taken;
      room -= taken;
      if (room == 0) {
        words.push_back(ops.concat(pending));
        pending.clear();
        room = kMaxWidth;
      }
    }
  if (!pending.empty())
    words.push_back(ops.concat(pending));
}

Wide Wide::zeros(Builder &ops, unsigned width) {
  SmallVector<Value, 2> pieces;
  for (unsigned low = 0; low < width; low += kMaxWidth)
    pieces.push_back(ops.zeros(std::min(kMaxWidth, width - low)));
  return {ops, pieces};
}

unsigned Wide::width() const {
  return words.empty() ? 0 : (words.size() - 1) * kMaxWidth + ops->width(words.back());
}

Wide Wide::slice(unsigned low, unsigned width) const {
  SmallVector<Value, 3> pieces;
  for (const unsigned end = low + width; low < end;) {
    const unsigned taken = std::min(end - low, kMaxWidth - low % kMaxWidth);
    pieces.push_back(ops->slice(words[low / kMaxWidth], low % kMaxWidth, taken));
    low += taken;
  }
  return {*ops, pieces};
}

Wide Wide::above(const Wide &low) const {
  SmallVector<Value, 4> pieces(low.words.begin(), low.words.end());
  llvm::append_range(pieces, words);
  return {*ops, pieces};
}

Value Wide::any() const {
  SmallVector<Value, 2> found;
  for (Value word : words)
    found.push_back(ops->any(word));
  return ops->bitOr(found);
}

Wide Wide::replacedIf(Value condition, const Wide &other) const {
  Wide chosen = *this;
  for (unsigned i = 0; i < words.size(); ++i)
    chosen.words[i] = ops->choose(condition, other.words[i], words[i]);
  return chosen;
}

Wide Wide::combine(Op op, const Wide &other) const {
  SmallVector<Value, 3> pieces;
  Builder::Sum sum{kNoValue, ops->zeros(1)};
  for (unsigned i = 0; i < words.size(); ++i) {
    sum = op == Op::Add ? ops->addWithCarry(words[i], other.words[i], sum.carry)
                        : ops->subtract(words[i], other.words[i], sum.carry);
    pieces.push_back(sum.value);
  }
  pieces.push_back(sum.carry);
  return {*ops, pieces};
}

Wide Wide::shiftedRightSticky(Value distance) const {
  const unsigned bits = width();
  auto shiftedBy = [&](const Wide &from, unsigned step) {
    const Wide sticky(*ops, from.slice(0, step + 1).any());
    return from.top(bits - step - 1).above(sticky).extendedTo(bits);
  };
  Wide result = *this;
  unsigned stage = 0;
  for (; 1U << stage < bits; ++stage)
    result = result.replacedIf(ops->bit(distance, stage), shiftedBy(result, 1U << stage));
  const Value allOut = ops->any(ops->slice(distance, stage, ops->width(distance) - stage));
  return result.replacedIf(allOut, shiftedBy(*this, bits - 1));
}

Wide Wide::product(Builder &ops, Value a, Value b) {
  const unsigned total = 2 * ops.width(a);
  if (total > kMaxWidth)
    return {ops, {ops.binary(Op::Mul, a, b), ops.binary(Op::MulHigh, a, b)}};
  const Value left = ops.zeroExtend(a, total);
  return {ops, ops.binary(Op::Mul, left, ops.zeroExtend(b, total))};
}

/// Long division, bringing down as many bits at a time as fit in a cell beside the remainder.
Wide::Division Wide::dividedBy(Value divisor) const {
  const unsigned divisorWidth = ops->width(divisor);
  Division result{zeros(*ops, 0), ops->zeros(divisorWidth)};
  for (unsigned left = width(); left > 0;) {
    const unsigned taken = std::min(left, kMaxWidth - divisorWidth);
    left -= taken;
    const Value part = ops->concat({slice(left, taken).value(), result.remainder});
    const Value by = ops->zeroExtend(divisor, divisorWidth + taken);
    result.quotient =
        result.quotient.above({*ops, ops->slice(ops->binary(Op::Div, part, by), 0, taken)});
    result.remainder = ops->slice(ops->binary(Op::Rem, part, by), 0, divisorWidth);
  }
  return result;
}

} // namespace gatec::floating
