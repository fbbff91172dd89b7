// Turns a truth table into a decision diagram of gates, with equal parts shared.

#include "frontend/tables/TruthTable.h"
#include "ir/Builder.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/Path.h>

#include <numeric>

namespace gatec {
namespace {

/// One module of decisions on a table's input bits.
class DecisionModule {
public:
  explicit DecisionModule(const TruthTable &table) : table(table) {
    module.name = llvm::sys::path::stem(table.path);
    for (const Port &port : table.ports) {
      const Value bus = port.isInput() ? ops.input(port) : kNoValue;
      for (unsigned bit = port.width; port.isInput() && bit-- > 0;)
        inputs.push_back(ops.bit(bus, bit));
    }
    inverses.resize(inputs.size(), kNoValue);
    zero = ops.zeros(1);
    one = ops.ones(1);
  }

  Value leaf(char digit) {
    if (digit != 'x' && digit != 'E')
      return digit == '1' ? one : zero;
    Value &value = digit == 'x' ? floating : error;
    if (value == kNoValue)
      value = digit == 'x' ? ops.floating(1) : ops.error(1);
    return value;
  }

  Value decide(unsigned input, Value ifZero, Value ifOne) {
    if (ifZero == ifOne)
      return ifOne;
    auto [known, isNew] = decisions.try_emplace({input, ifZero, ifOne});
    if (isNew)
      known->second = build(input, ifZero, ifOne);
    return known->second;
  }

  /// Takes the output bits in the table's order.
  Design finish(ArrayRef<Value> bits) {
    for (const Port &port : table.ports)
      if (port.isOutput()) {
        ops.output(port,
                   ops.concat(llvm::to_vector<8>(llvm::reverse(bits.take_front(port.width)))));
        bits = bits.drop_front(port.width);
      }
    Design design;
    design.parts[0].place.file = table.path;
    design.modules.push_back(std::move(module));
    return design;
  }

  Value zero = kNoValue;
  Value one = kNoValue;

private:
  Value literal(unsigned input, bool positive) {
    if (!positive && inverses[input] == kNoValue)
      inverses[input] = ops.bitNot(inputs[input]);
    return positive ? inputs[input] : inverses[input];
  }

  Value build(unsigned input, Value ifZero, Value ifOne) {
    // A gate would turn a floating value into an error.
    if (floating == kNoValue)
      for (bool side : {false, true}) {
        const Value here = side ? ifOne : ifZero, other = side ? ifZero : ifOne;
        if (other == zero)
          return here == one ? literal(input, side) : ops.bitAnd({literal(input, side), here});
        if (other == one && here != zero)
          return ops.bitOr({literal(input, !side), here});
      }
    return ops.choose(inputs[input], ifOne, ifZero);
  }

  const TruthTable &table;
  Module module;
  Builder ops{module};
  std::vector<Value> inputs;
  std::vector<Value> inverses;
  Value floating = kNoValue;
  Value error = kNoValue;
  llvm::DenseMap<std::tuple<unsigned, Value, Value>, Value> decisions;
};

class TableSplitter {
public:
  explicit TableSplitter(const TruthTable &table) : table(table), logic(table), care(table) {}

  PartialDesign run() {
    if (table.inputBits > kMaxTableInputs)
      fail("too-large", {table.path},
           formatv("the table has over {0} input bits", kMaxTableInputs));
    std::vector<uint32_t> rows(table.lines.size());
    std::iota(rows.begin(), rows.end(), 0);
    const Outputs outputs = split(rows, 0);
    PartialDesign result{logic.finish(outputs.values)};
    if (llvm::any_of(outputs.cares, [&](Value matters) { return matters != care.one; }))
      result.care = care.finish(outputs.cares);
    return result;
  }

private:
  static constexpr size_t kMaxTableInputs = 1024;

  struct Outputs {
    SmallVector<Value, 8> values;
    SmallVector<Value, 8> cares;
  };

  /// `rows` are those that agree with the choices made for the inputs before `input`.
  Outputs split(ArrayRef<uint32_t> rows, unsigned input) {
    auto isEither = [&](uint32_t row) { return table.row(row)[input] == '-'; };
    while (input < table.inputBits && llvm::all_of(rows, isEither))
      ++input;
    if ((work += rows.size() + table.outputBits) > workLimit)
      fail("too-large", {table.path}, "the table's rows overlap in too many ways");
    if (input == table.inputBits)
      return merge(rows);
    auto branch = [&](char excluded) {
      SmallVector<uint32_t, 8> kept;
      llvm::copy_if(rows, std::back_inserter(kept),
                    [&](uint32_t row) { return table.row(row)[input] != excluded; });
      return split(kept, input + 1);
    };
    Outputs low = branch('1');
    const Outputs high = branch('0');
    for (size_t bit = 0; bit < table.outputBits; ++bit) {
      if (low.cares[bit] == care.zero)
        low.values[bit] = high.values[bit];
      else if (high.cares[bit] != care.zero)
        low.values[bit] = logic.decide(input, low.values[bit], high.values[bit]);
      low.cares[bit] = care.decide(input, low.cares[bit], high.cares[bit]);
    }
    return low;
  }

  /// All of `rows` speak of the same inputs.
  Outputs merge(ArrayRef<uint32_t> rows) {
    Outputs outputs;
    for (size_t column = table.inputBits; column < table.inputBits + table.outputBits; ++column) {
      std::optional<uint32_t> first;
      for (uint32_t row : rows) {
        if (table.row(row)[column] == '-')
          continue;
        if (first && table.row(row)[column] != table.row(*first)[column])
          fail("bad-table", {.file = table.path, .line = table.lines[row]},
               formatv("this row and that on line {0} give different outputs for the same inputs",
                       table.lines[*first]));
        first = first.value_or(row);
      }
      outputs.values.push_back(logic.leaf(first ? table.row(*first)[column] : '0'));
      outputs.cares.push_back(first ? care.one : care.zero);
    }
    return outputs;
  }

  const TruthTable &table;
  DecisionModule logic;
  DecisionModule care;
  uint64_t work = 0;
  /// Rows without don't-cares never reach it.
  uint64_t workLimit =
      20'000'000 + 2 * table.lines.size() * (table.inputBits + 1) * (table.outputBits + 1);
};

} // namespace

PartialDesign designOfTable(const TruthTable &table) { return TableSplitter(table).run(); }

} // namespace gatec
