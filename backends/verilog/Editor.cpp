#include "backends/verilog/Editor.h"

namespace gatec::verilog {

void Editor::forEachCell(function_ref<void(Value, const Cell &)> edit) {
  for (Value value = 0, end = module.cells.size(); value < end; ++value) {
    const Cell cell = module[value];
    part = cell.part;
    edit(value, cell);
  }
}

void Editor::replace(Value value, Value replacement) {
  module[value].op = Op::Wire;
  module[value].parameter = 0;
  connect(value, replacement);
}

Value Editor::driver(Value value) const {
  // Wires may form a loop, and replacements are never many deep.
  for (unsigned step = 0; step < 8 && is(value, Op::Wire); ++step)
    value = module[value].operands[0];
  return value;
}

Value Editor::repeatedBit(Value value) {
  if (width(value) == 1)
    return value;
  if (isZero(value) || module.constant(value) == lowMask(width(value)))
    return constant(module[value].parameter, 1);
  const bool repeats = is(value, Op::SignExtend) && width(module[value].operands[0]) == 1;
  return repeats ? module[value].operands[0] : kNoValue;
}

Value Editor::bits(Value value, unsigned low, unsigned width) {
  const Cell cell = module[value];
  if (width == cell.width)
    return value;
  if (cell.op == Op::Constant)
    return constant(cell.parameter >> low, width);
  if (cell.op == Op::Slice)
    return slice(cell.operands[0], low + cell.parameter, width);
  if (const Value bit = repeatedBit(value); bit != kNoValue)
    return repeat(bit, width);
  if (cell.op == Op::SignExtend && low == 0)
    return signExtend(cell.operands[0], width);
  if (cell.op != Op::Concat)
    return slice(value, low, width);
  SmallVector<Value, 4> kept;
  for (unsigned start = 0; Value piece : cell.operands) {
    const unsigned from = std::max(low, start);
    const unsigned to = std::min(low + width, start + this->width(piece));
    if (from < to)
      kept.push_back(bits(piece, from - start, to - from));
    start += this->width(piece);
  }
  return concat(kept);
}

Value Editor::invert(Value value) {
  if (const std::optional<uint64_t> number = module.constant(value))
    return constant(~*number, width(value));
  return is(value, Op::Not) ? module[value].operands[0] : bitNot(value);
}

Value Editor::both(Value a, Value b) {
  if (module.constant(a) == 1U || isZero(b))
    return b;
  return module.constant(b) == 1U || isZero(a) ? a : bitAnd({a, b});
}

SmallVector<BitRun, 4> Editor::runsOf(Value word) {
  SmallVector<BitRun, 4> runs;
  for (unsigned index = 0; index < width(word); ++index) {
    const Value bit = bits(word, index, 1);
    const bool continues =
        !runs.empty() &&
        (runs.back().bit == bit ||
         (module.constant(bit) && module.constant(bit) == module.constant(runs.back().bit)));
    if (continues)
      ++runs.back().width;
    else
      runs.push_back({index, 1, bit});
  }
  return runs;
}

size_t argumentPosition(const Module &module, unsigned port) {
  return llvm::count_if(ArrayRef<ModulePort>(module.ports).take_front(port),
                        std::mem_fn(&Port::isInput));
}

std::vector<std::vector<Placement>> findPlacements(Design &design) {
  std::vector<std::vector<Placement>> placements(design.modules.size());
  for (Module &module : design.modules) {
    std::map<Value, SmallVector<Value, 4>> outputs;
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op == Op::InstanceOutput)
        outputs[module[value].operands[0]].push_back(value);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op == Op::Instance)
        placements[module[value].parameter].push_back({&module, value, outputs[value]});
  }
  return placements;
}

std::vector<Value> addInputForState(Design &design, StringRef name) {
  std::vector<Value> inputs;
  for (Module &module : design.modules) {
    auto passesOn = [&](const Cell &cell) {
      return cell.op == Op::Instance && inputs[cell.parameter] != kNoValue;
    };
    const bool needed = llvm::any_of(module.cells, [&](const Cell &cell) {
      return holdsValue(cell.op) || usesMemory(cell.op) || passesOn(cell);
    });
    const Value input = needed ? Builder(module).input({name.str()}) : kNoValue;
    for (Cell &cell : module.cells)
      if (passesOn(cell))
        cell.operands.push_back(input);
    inputs.push_back(input);
  }
  return inputs;
}

} // namespace gatec::verilog
