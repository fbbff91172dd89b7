// Much of a drawn circuit lies still while it runs: a reset, a programming panel, a bus driver that
// is never on. To stay exact a step would have to follow all of it through time, in case a glitch
// got through. Taken for constants, such nets fold away with all that they shut off, and what is
// left of them is a check at the border with the nets that do move.

#include "passes/schedule/QuietNets.h"

#include "ir/Builder.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ControlCone.h"

#include <llvm/ADT/Sequence.h>

namespace gatec {
namespace {

class QuietNetChooser {
public:
  QuietNetChooser(const Module &flat, ArrayRef<NetHistory> histories)
      : flat(flat), histories(histories) {
    for (const NetHistory &history : histories)
      quiet.push_back(history.changes == 0);
  }

  std::vector<QuietNet> run() {
    dropDoubtful();
    std::vector<QuietNet> chosen;
    const std::vector<bool> followed = findFollowed();
    for (Value value = 0; value < flat.cells.size(); ++value)
      if (isSource(value) ? quiet[value] : followed[value] && isAtBorder(value))
        chosen.push_back({value, histories[value].last});
    return chosen;
  }

private:
  using Operands = SmallVector<Value, 6>;
  static constexpr uint32_t kChangesForTrust = 8;

  bool isSource(Value value) const {
    return flat[value].op == Op::Input || storesData(flat[value].op);
  }
  bool stays(Value value, uint64_t level) const {
    return quiet[value] && histories[value].last == Word{level};
  }
  bool staysOff(Value value) const { return quiet[value] && !histories[value].last.value; }

  /// Leaves out the operands that a quiet one shuts off.
  Operands heededOperands(const Cell &cell) const {
    const ArrayRef<Value> in = cell.operands;
    if (cell.op == Op::Register)
      return heededByRegister(in);
    if (cell.op == Op::And || cell.op == Op::Or)
      for (Value operand : in)
        if (stays(operand, cell.op == Op::And ? 0 : lowMask(cell.width)))
          return {operand};
    if ((cell.op == Op::TriState || cell.op == Op::Latch) && staysOff(in[0]))
      return {in[0]};
    if (cell.op == Op::MemoryWrite && staysOff(in[WritePin::Enable]))
      return {in[WritePin::Enable]};
    if (cell.op == Op::Mux && quiet[in[0]] && !histories[in[0]].last.undefined)
      return {in[0], in[1 + histories[in[0]].last.value]};
    return {in.begin(), in.end()};
  }

  Operands heededByRegister(ArrayRef<Value> in) const {
    const Value clock = in[RegisterPin::Clock], enable = in[RegisterPin::Enable];
    Operands heeded = staysOff(enable) ? Operands{enable}
                      : quiet[clock]   ? Operands{clock}
                                       : Operands{clock, enable, in[RegisterPin::Data]};
    heeded.append({in[RegisterPin::Clear], in[RegisterPin::Load]});
    if (!staysOff(in[RegisterPin::Load]))
      heeded.push_back(in[RegisterPin::LoadData]);
    return heeded;
  }

  /// What follows a net that changed only once or twice may just not have had its turn, like the
  /// upper bits of a counter.
  void dropDoubtful() {
    const Readers readers(flat);
    auto isTrusted = [&](Value value) {
      return quiet[value] || histories[value].changes >= kChangesForTrust;
    };
    SmallVector<Value> work = llvm::to_vector(llvm::seq<Value>(0, flat.cells.size()));
    while (!work.empty())
      if (const Value value = work.pop_back_val();
          quiet[value] && !llvm::all_of(heededOperands(flat[value]), isTrusted)) {
        quiet[value] = false;
        llvm::append_range(work, readers.of(value));
      }
  }

  /// The logic that leads to a control. To check any other net at every moment would cost more
  /// than to compute it.
  std::vector<bool> findFollowed() const {
    SmallVector<Value> work;
    for (const Cell &cell : flat.cells)
      for (Value control : controlOperands(cell))
        if (llvm::is_contained(heededOperands(cell), control))
          work.push_back(control);
    std::vector<bool> followed(flat.cells.size());
    while (!work.empty())
      if (const Value value = work.pop_back_val(); !followed[value] && !isSource(value)) {
        followed[value] = true;
        work.append(heededOperands(flat[value]));
      }
    return followed;
  }

  /// Beneath an undefined bit, logic carries a value that a Taint may uncover. A Delay drops it.
  bool canHold(Value value) const {
    return quiet[value] &&
           (!histories[value].last.undefined || flat[value].op == Op::Delay || isSource(value));
  }

  /// Other quiet cells become constants by folding.
  bool isAtBorder(Value value) const {
    return canHold(value) &&
           (flat[value].op == Op::MemoryRead ||
            !llvm::all_of(flat[value].operands, [&](Value operand) { return canHold(operand); }));
  }

  const Module &flat;
  ArrayRef<NetHistory> histories;
  std::vector<bool> quiet;
};

Value differsFrom(Builder &ops, Value value, Word word) {
  const Value ones = ops.equals(ops.isOne(value), word.value);
  const Value undefined = ops.equals(ops.undefinedBits(value), word.undefined);
  const Value floating = ops.equals(ops.floatingBits(value), word.floating);
  return ops.bitNot(ops.bitAnd({ones, undefined, floating}));
}

/// When a register would come to hold anything but `word`.
RegisterInputs watchRegister(Builder &ops, const Cell &cell, Word word) {
  const ArrayRef<Value> in = cell.operands;
  const Value clear = ops.isOne(in[RegisterPin::Clear]);
  const Value load = ops.isOne(in[RegisterPin::Load]);
  const Value free = ops.bitNot(ops.bitOr({clear, load}));
  const Value takesNews = differsFrom(ops, in[RegisterPin::Data], word);
  const Value loadsNews = ops.bitAnd({load, differsFrom(ops, in[RegisterPin::LoadData], word)});
  return {.clock = in[RegisterPin::Clock],
          .enable = ops.bitAnd({in[RegisterPin::Enable], free, takesNews}),
          .load = ops.choose(clear, ops.constant(word != Word{}, 1), loadsNews),
          .trigger = cell.trigger};
}

Value addAlarm(Builder &ops, const Cell &cell, Word word) {
  RegisterInputs alarm{.clock = ops.zeros(1)};
  if (cell.op == Op::Register) {
    alarm = watchRegister(ops, cell, word);
  } else if (cell.op == Op::Latch) {
    const Value takesNews = differsFrom(ops, cell.operands[1], word);
    alarm.load = ops.bitAnd({cell.operands[0], takesNews});
  } else {
    const Value original = ops.add(cell);
    if (cell.op == Op::Input)
      ops.module.ports[cell.parameter].value = original;
    alarm.load = differsFrom(ops, original, word);
  }
  alarm.data = alarm.loadData = ops.ones(1);
  return ops.flipFlop(alarm);
}

} // namespace

std::vector<QuietNet> chooseQuietNets(const Module &flat, ArrayRef<NetHistory> histories) {
  return QuietNetChooser(flat, histories).run();
}

std::vector<Value> holdQuietNets(Module &flat, ArrayRef<QuietNet> nets) {
  Builder ops(flat);
  std::vector<Value> alarms;
  for (const QuietNet &net : nets) {
    const Cell cell = flat[net.cell];
    alarms.push_back(addAlarm(ops, cell, net.word));
    const Value constant = ops.constant(net.word, cell.width);
    flat[net.cell] = {.op = Op::Wire, .width = cell.width, .operands = {constant}};
  }
  return alarms;
}

} // namespace gatec
