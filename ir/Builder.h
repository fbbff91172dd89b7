#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// The controls of a Register. Those left out are inactive, and `enable` is then 1.
struct RegisterInputs {
  Value clock = kNoValue;
  Value data = kNoValue;
  Value enable = kNoValue;
  Value clear = kNoValue;
  Value load = kNoValue;
  Value loadData = kNoValue;
  Trigger trigger = Trigger::Rising;
  uint64_t initial = 0;
};

struct WriteInputs {
  /// Left out when the trigger is Level.
  Value clock = kNoValue;
  Value enable = kNoValue;
  Value address = kNoValue;
  Value data = kNoValue;
  /// Left out to store every bit.
  Value mask = kNoValue;
  Trigger trigger = Trigger::Rising;
};

/// Appends cells to a module. It simplifies only what is exact for all four values; `Op` says
/// what each cell computes.
///
/// C++ leaves the order of a call's arguments open, so never let a cell's number decide an output.
class Builder {
public:
  explicit Builder(Module &module) : module(module) {}
  virtual ~Builder() = default;

  Module &module;
  /// New cells are credited to these.
  PartId part = 0;
  uint32_t scope = 0;

  /// Every cell but a port or a wire is made through here.
  virtual Value add(Cell cell);
  Value make(Op op, unsigned width, ArrayRef<Value> operands, uint64_t parameter = 0);
  unsigned width(Value value) const { return module[value].width; }

  Value input(Port port);
  void output(Port port, Value value);
  /// A net whose driver is given later, by `connect`.
  Value wire(unsigned width, StringRef name = {});
  void connect(Value wire, Value driver) { module[wire].operands = {driver}; }
  Value named(Value value, StringRef name);

  Value constant(uint64_t value, unsigned width);
  Value constant(Word word, unsigned width);
  Value zeros(unsigned width) { return constant(0, width); }
  Value ones(unsigned width) { return constant(~uint64_t{0}, width); }
  Value floating(unsigned width) { return make(Op::Bus, width, {}); }
  Value error(unsigned width) { return constant(Word::allError(width), width); }

  Value slice(Value a, unsigned low, unsigned width);
  Value bit(Value a, unsigned index) { return slice(a, index, 1); }
  Value concat(ArrayRef<Value> lowestFirst);
  /// These two also cut a wider value down.
  Value zeroExtend(Value a, unsigned width);
  Value signExtend(Value a, unsigned width);
  Value repeat(Value oneBit, unsigned width) { return signExtend(oneBit, width); }

  Value bitNot(Value a) { return make(Op::Not, width(a), {a}); }
  /// And, Or or Xor. A single operand is returned as it is.
  Value gate(Op op, ArrayRef<Value> operands);
  Value bitAnd(ArrayRef<Value> operands) { return gate(Op::And, operands); }
  Value bitOr(ArrayRef<Value> operands) { return gate(Op::Or, operands); }
  Value bitXor(ArrayRef<Value> operands) { return gate(Op::Xor, operands); }
  Value mux(Value select, ArrayRef<Value> arms);
  Value choose(Value condition, Value ifOne, Value ifZero) {
    return mux(condition, {ifZero, ifOne});
  }

  /// Any operation for which isArithmetic() holds.
  Value binary(Op op, Value a, Value b) {
    return make(op, isComparison(op) ? 1 : width(a), {a, b});
  }
  Value equals(Value a, uint64_t b) { return binary(Op::Equal, a, constant(b, width(a))); }
  Value any(Value a) { return width(a) == 1 ? a : bitNot(equals(a, 0)); }

  struct Sum {
    Value value;
    Value carry;
  };
  Sum addWithCarry(Value a, Value b, Value carryIn) { return carryChain(Op::Add, a, b, carryIn); }
  Sum subtract(Value a, Value b, Value borrowIn) { return carryChain(Op::Sub, a, b, borrowIn); }

  Value triState(Value enable, Value a) { return make(Op::TriState, width(a), {enable, a}); }
  /// At least one driver.
  Value bus(ArrayRef<Value> drivers);
  Value pull(Value a, Value to) { return make(Op::Pull, width(a), {a, to}); }
  Value orElse(Value a, Value fallback) { return make(Op::OrElse, width(a), {a, fallback}); }
  Value undefinedBits(Value a) { return make(Op::Undefined, width(a), {a}); }
  Value floatingBits(Value a) { return make(Op::Floating, width(a), {a}); }
  Value errorBits(Value a) { return bitAnd({undefinedBits(a), bitNot(floatingBits(a))}); }
  Value taint(Value a, Value undefined, Value floating) {
    return make(Op::Taint, width(a), {a, undefined, floating});
  }
  /// These four never give x or E.
  Value isOne(Value a) { return orElse(a, zeros(width(a))); }
  Value isNotZero(Value a) { return orElse(a, ones(width(a))); }
  Value isDefined(Value a) { return equals(undefinedBits(a), 0); }
  Value assumeDefined(Value a) { return taint(a, zeros(width(a)), zeros(width(a))); }

  Value flipFlop(RegisterInputs inputs);
  Value latch(Value enable, Value data, uint64_t initial = 0) {
    return make(Op::Latch, width(data), {enable, data}, initial);
  }
  /// Returns the memory's number.
  unsigned addMemory(Memory memory);
  Value readMemory(unsigned memory, Value address);
  void writeMemory(unsigned memory, WriteInputs inputs);
  void clearMemory(unsigned memory, Value clear) { make(Op::MemoryClear, 0, {clear}, memory); }
  Value delay(Value a, unsigned time) { return make(Op::Delay, width(a), {a}, time); }

  Value instance(unsigned moduleIndex, ArrayRef<Value> inputs, StringRef name = {});
  Value instanceOutput(Value instance, unsigned port, unsigned width) {
    return make(Op::InstanceOutput, width, {instance}, port);
  }

private:
  Cell blank(Op op, unsigned width, ArrayRef<Value> operands, uint64_t parameter = 0) const;
  Sum carryChain(Op op, Value a, Value b, Value carryIn);
};

} // namespace gatec
