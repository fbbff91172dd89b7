#include "backends/verilog/Registers.h"

#include "backends/verilog/Editor.h"
#include "passes/netlist/CellOrder.h"

#include <llvm/ADT/DenseSet.h>

namespace gatec::verilog {
namespace {

using Pin = RegisterPin;

/// When the clear ends first, the load then has an edge of its own.
Value withExclusiveControls(Editor &edit, Cell cell) {
  cell.operands[Pin::Load] =
      edit.both(cell.operands[Pin::Load], edit.invert(cell.operands[Pin::Clear]));
  return edit.add(std::move(cell));
}

/// A load of changing data is, for each bit, a preset or a clear.
Value asSetResetBits(Editor &edit, const Cell &word) {
  SmallVector<Value, 8> bits;
  for (unsigned index = 0; index < word.width; ++index) {
    const Value load = word.operands[Pin::Load];
    const Value wanted = edit.bits(word.operands[Pin::LoadData], index, 1);
    Cell bit = word;
    bit.width = 1;
    bit.parameter = word.parameter >> index & 1;
    if (word.width > 1 && !word.name.empty())
      bit.name += formatv("_{0}", index);
    bit.operands[Pin::Data] = edit.bits(word.operands[Pin::Data], index, 1);
    bit.operands[Pin::Clear] =
        edit.bitOr({word.operands[Pin::Clear], edit.both(load, edit.invert(wanted))});
    bit.operands[Pin::Load] = edit.both(load, wanted);
    bit.operands[Pin::LoadData] = edit.ones(1);
    bits.push_back(withExclusiveControls(edit, std::move(bit)));
  }
  return edit.concat(bits);
}

/// An equal value in a better form, or kNoValue.
Value reshaped(Editor &edit, const Cell &cell) {
  const Value clear = cell.operands[Pin::Clear];
  const Value load = cell.operands[Pin::Load];
  const Value loadData = cell.operands[Pin::LoadData];
  if (edit.module.constant(clear) == 1U || edit.module.constant(load) == 1U)
    return edit.choose(clear, edit.zeros(cell.width), loadData);
  if (edit.isZero(load))
    return kNoValue;
  if (!edit.module.constant(loadData))
    return asSetResetBits(edit, cell);
  return edit.isZero(clear) ? kNoValue : withExclusiveControls(edit, cell);
}

void uninvertClock(Editor &edit, Cell &cell) {
  const Cell &clock = edit.module[cell.operands[0]];
  if (clock.op != Op::Not || !clock.name.empty() || cell.trigger == Trigger::Level)
    return;
  cell.operands[0] = clock.operands[0];
  cell.trigger = cell.trigger == Trigger::Rising ? Trigger::Falling : Trigger::Rising;
}

/// Flip-flops or latches with no labels and the same controls, whose outputs form a bus, are one
/// register. So are those whose inverted outputs do.
bool gatherFlipFlops(Editor &edit, Value bus) {
  SmallVector<Value, 4> bits = edit.module[bus].operands;
  if (llvm::all_of(bits, [&](Value bit) { return edit.is(bit, Op::Not); }))
    for (Value &bit : bits)
      bit = edit.module[bit].operands[0];
  Cell word = edit.module[bits.front()];
  const unsigned dataPin = word.op == Op::Latch ? 1 : unsigned{Pin::Data};
  llvm::SmallDenseSet<Value, 8> seen;
  auto fits = [&](Value bit) {
    const Cell &cell = edit.module[bit];
    auto shares = [&](unsigned pin) { return cell.operands[pin] == word.operands[pin]; };
    if (!storesData(cell.op) || cell.op != word.op || cell.width > 1 || !cell.name.empty())
      return false;
    return shares(0) && seen.insert(bit).second &&
           (cell.op == Op::Latch ||
            (cell.trigger == word.trigger && edit.isZero(cell.operands[Pin::Load]) &&
             shares(Pin::Enable) && shares(Pin::Clear)));
  };
  if (!llvm::all_of(bits, fits))
    return false;
  SmallVector<Value, 8> data;
  word.parameter = 0;
  for (Value bit : bits) {
    word.parameter |= edit.module[bit].parameter << data.size();
    data.push_back(edit.module[bit].operands[dataPin]);
  }
  word.width = bits.size();
  word.operands[dataPin] = edit.concat(data);
  if (word.op == Op::Register)
    word.operands[Pin::LoadData] = edit.zeros(word.width);
  const Value gathered = edit.add(std::move(word));
  for (unsigned index = 0; index < bits.size(); ++index)
    edit.replace(bits[index], edit.bit(gathered, index));
  if (edit.module[bus].operands != bits)
    edit.replace(bus, edit.bitNot(gathered));
  return true;
}

void clockByControl(Editor &edit, Value value) {
  const Cell cell = edit.module[value];
  const Value off = edit.zeros(1), on = edit.ones(1), zero = edit.zeros(cell.width);
  const bool loads = !edit.isZero(cell.operands[Pin::Load]);
  const Value clear = cell.operands[Pin::Clear];
  edit.module[value].trigger = Trigger::Rising;
  if (loads)
    edit.module[value].operands = {
        cell.operands[Pin::Load], on, cell.operands[Pin::LoadData], clear, off, zero};
  else
    edit.module[value].operands = {clear, on, zero, off, off, zero};
}

} // namespace

bool shapeRegisters(Module &module) {
  Editor edit(module);
  bool changed = false;
  edit.forEachCell([&](Value value, const Cell &cell) {
    if (cell.op == Op::Concat)
      changed |= gatherFlipFlops(edit, value);
    if (cell.op == Op::Register || cell.op == Op::MemoryWrite)
      uninvertClock(edit, module[value]);
    if (cell.op != Op::Register)
      return;
    if (const Value better = reshaped(edit, Cell(module[value])); better != kNoValue) {
      edit.replace(value, better);
      changed = true;
    }
  });
  return changed;
}

void clockUnclockedRegisters(Module &module) {
  Editor edit(module);
  edit.forEachCell([&](Value value, const Cell &cell) {
    if (cell.op == Op::Register && edit.isZero(cell.operands[Pin::Enable]))
      clockByControl(edit, value);
  });
}

} // namespace gatec::verilog
