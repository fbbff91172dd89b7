// The two programmable logic arrays.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/MemoryArray.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"
#include "ir/Limits.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::logisim {
namespace {

struct PlaTable {
  struct Row {
    uint64_t cared = 0;
    uint64_t wanted = 0;
    uint64_t result = 0;
  };
  unsigned inputs = 2;
  unsigned outputs = 2;
  std::vector<Row> rows;
};

/// The places of `digit` in a pattern that is written highest bit first.
uint64_t placesOf(StringRef pattern, char digit) {
  uint64_t mask = 0;
  for (const char each : pattern)
    mask = mask << 1 | (each == digit);
  return mask;
}

/// Each line is a pattern of 0, 1 and x, then its result, then perhaps a comment.
PlaTable readPlaTable(const PartBuilder &part) {
  PlaTable table;
  for (const StringRef line : llvm::split(part.text("table"), '\n')) {
    const auto [pattern, rest] = line.split('#').first.trim().split(' ');
    const StringRef result = rest.trim();
    if (pattern.empty())
      continue;
    if (table.rows.empty())
      table = {static_cast<unsigned>(pattern.size()), static_cast<unsigned>(result.size())};
    if (pattern.size() != table.inputs || result.size() != table.outputs || result.empty() ||
        std::max(table.inputs, table.outputs) > kMaxWidth ||
        pattern.find_first_not_of("01x") != StringRef::npos)
      part.refuseValue("table");
    const uint64_t ones = placesOf(pattern, '1');
    table.rows.push_back({ones | placesOf(pattern, '0'), ones, placesOf(result, '1')});
  }
  if (table.rows.empty() && part.text("table").empty())
    table = {part.width(2, "in_width"), part.width(2, "out_width")};
  return table;
}

/// The first row that matches gives the result.
void lowerPla(PartBuilder &part) {
  Builder &ops = part.ops();
  const PlaTable table = readPlaTable(part);
  part.body({0, -25, 50, 50}, part.facing());
  // The Holy Cross fork gives E for an undefined input.
  const Value input = part.version().isHolyCross()
                          ? part.input({}, table.inputs, "input")
                          : asNumber(ops, part.inputElseZero({}, table.inputs, "input"));
  Value result = ops.zeros(table.outputs);
  for (const PlaTable::Row &row : llvm::reverse(table.rows)) {
    const Value matches =
        ops.equals(ops.bitAnd({input, ops.constant(row.cared, table.inputs)}), row.wanted);
    result = ops.choose(matches, ops.constant(row.result, table.outputs), result);
  }
  const Value undefined = anyUndefined(ops, input);
  result = spoil(ops, result, undefined, undefined);
  part.output(turn(Point{50, 0}, part.facing()), part.labelled(result), "output", 1);
}

/// Words of the form DIGIT or DIGIT*COUNT.
std::string readFuses(const PartBuilder &part, size_t count) {
  std::string fuses;
  for (const StringRef word : llvm::split(part.text("Contents"), ' ')) {
    const auto [digit, repeats] = word.split('*');
    size_t times = digit.size();
    if (digit.size() > 1 ||
        (!repeats.empty() && (digit.empty() || repeats.getAsInteger(10, times))))
      part.refuseValue("Contents");
    if (times)
      fuses.append(std::min(times, count - fuses.size()), digit.front());
  }
  fuses.resize(count, '0');
  return fuses;
}

/// An AND plane and an OR plane, both listed highest bit first. A gate with no input gives E.
void lowerPlaRom(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned inputs = part.width(4, "inputs");
  const unsigned terms = part.width(4, "and");
  const unsigned outputs = part.width(4, "outputs");
  const std::string fuses = readFuses(part, terms * (inputs + outputs));
  part.body({0, -30, 60, 60});
  const Value input = part.input({}, inputs, "input");
  const Value selected = chipSelect(part, {30, 30});
  auto gate = [&](Op op, SmallVector<Value> &operands) {
    operands.push_back(operands.empty() ? ops.error(1) : operands.front());
    return ops.gate(op, operands);
  };
  std::vector<SmallVector<Value>> sums(outputs);
  for (unsigned term = 0; term < terms; ++term) {
    SmallVector<Value> literals;
    for (unsigned column = 0; column < inputs; ++column) {
      const Value bit = ops.bit(input, inputs - 1 - column);
      if (const char fuse = fuses[term * inputs + column]; fuse != '0')
        literals.push_back(fuse == '1' ? ops.bitNot(bit) : bit);
    }
    const Value product = gate(Op::And, literals);
    for (unsigned column = 0; column < outputs; ++column)
      if (fuses[terms * inputs + term * outputs + column] == '1')
        sums[outputs - 1 - column].push_back(product);
  }
  SmallVector<Value> bits;
  for (SmallVector<Value> &sum : sums)
    bits.push_back(gate(Op::Or, sum));
  part.output({60, 0}, ops.triState(selected, ops.concat(bits)), "output", kMemoryDelay);
}

} // namespace

ArrayRef<PartType> logicArrayParts() {
  static constexpr PartType kParts[] = {{"PLA", lowerPla}, {"PlaRom", lowerPlaRom}};
  return kParts;
}

} // namespace gatec::logisim
