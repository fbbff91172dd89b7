#include "ir/Builder.h"

#include "ir/Limits.h"

namespace gatec {

Value Builder::add(Cell cell) {
  module.cells.push_back(std::move(cell));
  return module.cells.size() - 1;
}

Cell Builder::blank(Op op, unsigned width, ArrayRef<Value> operands, uint64_t parameter) const {
  return {.op = op,
          .width = static_cast<uint8_t>(width),
          .part = part,
          .scope = scope,
          .parameter = parameter,
          .operands = {operands.begin(), operands.end()}};
}

Value Builder::make(Op op, unsigned width, ArrayRef<Value> operands, uint64_t parameter) {
  return add(blank(op, width, operands, parameter));
}

Value Builder::input(Port port) {
  port.direction = Direction::Input;
  const Value value = Builder::add(blank(Op::Input, port.width, {}, module.ports.size()));
  module.ports.push_back({std::move(port), value});
  return value;
}

void Builder::output(Port port, Value value) {
  port.direction = Direction::Output;
  port.width = width(value);
  module.ports.push_back({std::move(port), value});
}

Value Builder::wire(unsigned width, StringRef name) {
  Cell cell = blank(Op::Wire, width, {});
  cell.name = name;
  return Builder::add(std::move(cell));
}

Value Builder::named(Value value, StringRef name) {
  const Value net = wire(width(value), name);
  connect(net, value);
  return net;
}

Value Builder::constant(uint64_t value, unsigned width) {
  return make(Op::Constant, width, {}, value & lowMask(width));
}

Value Builder::constant(Word word, unsigned width) {
  const Value value = constant(word.value, width);
  if (!word.undefined)
    return value;
  const Value undefined = constant(word.undefined, width);
  return taint(value, undefined, constant(word.floating, width));
}

Value Builder::slice(Value a, unsigned low, unsigned width) {
  return width == this->width(a) ? a : make(Op::Slice, width, {a}, low);
}

Value Builder::concat(ArrayRef<Value> lowestFirst) {
  if (lowestFirst.size() == 1)
    return lowestFirst.front();
  unsigned total = 0;
  for (Value piece : lowestFirst)
    total += width(piece);
  return make(Op::Concat, total, lowestFirst);
}

Value Builder::zeroExtend(Value a, unsigned width) {
  const unsigned from = this->width(a);
  return width <= from ? slice(a, 0, width) : concat({a, zeros(width - from)});
}

Value Builder::signExtend(Value a, unsigned width) {
  return width <= this->width(a) ? slice(a, 0, width) : make(Op::SignExtend, width, {a});
}

Value Builder::gate(Op op, ArrayRef<Value> operands) {
  return operands.size() == 1 ? operands.front() : make(op, width(operands.front()), operands);
}

Value Builder::mux(Value select, ArrayRef<Value> arms) {
  SmallVector<Value, 8> operands{select};
  llvm::append_range(operands, arms);
  return make(Op::Mux, width(arms.front()), operands);
}

Builder::Sum Builder::carryChain(Op op, Value a, Value b, Value carryIn) {
  const unsigned bits = width(a);
  if (bits == kMaxWidth) {
    const unsigned half = bits / 2;
    Sum sum{kNoValue, carryIn};
    SmallVector<Value, 2> halves;
    for (unsigned low : {0U, half}) {
      const Value left = slice(a, low, half);
      sum = carryChain(op, left, slice(b, low, half), sum.carry);
      halves.push_back(sum.value);
    }
    return {concat(halves), sum.carry};
  }
  Value wide = zeroExtend(a, bits + 1);
  for (Value term : {b, carryIn})
    wide = binary(op, wide, zeroExtend(term, bits + 1));
  return {slice(wide, 0, bits), bit(wide, bits)};
}

Value Builder::bus(ArrayRef<Value> drivers) { return gate(Op::Bus, drivers); }

Value Builder::flipFlop(RegisterInputs inputs) {
  const unsigned bits = width(inputs.data);
  auto given = [&](Value value, uint64_t otherwise, unsigned size) {
    return value == kNoValue ? constant(otherwise, size) : value;
  };
  Cell cell =
      blank(Op::Register, bits,
            {inputs.clock, given(inputs.enable, 1, 1), inputs.data, given(inputs.clear, 0, 1),
             given(inputs.load, 0, 1), given(inputs.loadData, 0, bits)},
            inputs.initial);
  cell.trigger = inputs.trigger;
  return add(std::move(cell));
}

unsigned Builder::addMemory(Memory memory) {
  memory.part = part;
  module.memories.push_back(std::move(memory));
  return module.memories.size() - 1;
}

Value Builder::readMemory(unsigned memory, Value address) {
  return make(Op::MemoryRead, module.memories[memory].dataWidth, {address}, memory);
}

void Builder::writeMemory(unsigned memory, WriteInputs inputs) {
  Cell cell =
      blank(Op::MemoryWrite, 0,
            {inputs.clock == kNoValue ? zeros(1) : inputs.clock, inputs.enable, inputs.address,
             inputs.data, inputs.mask == kNoValue ? ones(width(inputs.data)) : inputs.mask},
            memory);
  cell.trigger = inputs.trigger;
  add(std::move(cell));
}

Value Builder::instance(unsigned moduleIndex, ArrayRef<Value> inputs, StringRef name) {
  Cell cell = blank(Op::Instance, 0, inputs, moduleIndex);
  cell.name = name;
  return add(std::move(cell));
}

} // namespace gatec
