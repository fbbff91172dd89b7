#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {

Value spoil(Builder &ops, Value a, Value undefined, Value error) {
  const unsigned width = ops.width(a);
  const Value mask = ops.repeat(undefined, width);
  return ops.taint(a, mask, ops.repeat(ops.bitNot(error), width));
}

Value spoilBy(Builder &ops, Value a, ArrayRef<Value> operands) {
  SmallVector<Value> undefined;
  SmallVector<Value> errors;
  for (const Value operand : operands) {
    undefined.push_back(anyUndefined(ops, operand));
    errors.push_back(anyError(ops, operand));
  }
  const Value anyBad = ops.bitOr(undefined);
  return spoil(ops, a, anyBad, ops.bitOr(errors));
}

Value release(Builder &ops, Value a, Value mask) {
  const Value undefined = ops.bitOr({ops.undefinedBits(a), mask});
  return ops.taint(a, undefined, ops.bitOr({ops.floatingBits(a), mask}));
}

Value asNumber(Builder &ops, Value a) {
  return ops.bitOr({ops.assumeDefined(a), ops.repeat(anyUndefined(ops, a), ops.width(a))});
}

Value zeroIfFloating(Builder &ops, Value a) {
  const Value floats = ops.equals(ops.floatingBits(a), lowMask(ops.width(a)));
  return ops.choose(floats, ops.zeros(ops.width(a)), a);
}

Value indexOfOne(Builder &ops, ArrayRef<Value> bits, unsigned width, bool firstWins) {
  Value index = ops.zeros(width);
  for (unsigned step = 0; step < bits.size(); ++step) {
    const unsigned number = firstWins ? bits.size() - 1 - step : step;
    index = ops.choose(bits[number], ops.constant(number, width), index);
  }
  return index;
}

} // namespace gatec::logisim
