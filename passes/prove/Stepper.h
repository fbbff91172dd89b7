#pragma once

#include "passes/prove/Sat.h"

namespace gatec {

/// Unrolls the rounds in which a design's state settles, as Op.h defines them, into plain logic in
/// another graph. Its state is the design's state bits, then every bit of every RAM.
class Stepper {
public:
  static constexpr uint64_t kMaxMemoryBits = 1 << 14;
  static bool canModel(const LogicGraph &design);

  /// `shown` are the signals of `design` that settle() reports.
  Stepper(const LogicGraph &design, Bits shown, LogicGraph &target);

  std::vector<bool> initialState() const;
  /// For each input bit, whether a clock, a latch's enable or an asynchronous pin depends on it.
  std::vector<bool> controlInputs() const;

  struct Settled {
    Bits state;
    Bits shown;
    /// 1 if the state may still have been changing after the last round unrolled.
    Signal unsettled;
  };
  /// What follows when the inputs go from `before` to `after`. All are signals of the target.
  Settled settle(Bits state, const Bits &before, const Bits &after, Budget &budget);

private:
  /// Copies of the design's signals, for one value of its inputs and state.
  class Round {
  public:
    Signal operator()(Signal signal) const { return copies.lookup(signal.code); }
    Bits operator()(const Bits &signals) const;
    llvm::DenseMap<uint32_t, Signal> copies;
  };

  Round evaluate(const Bits &inputs, const Bits &state);
  Bits readMemories(const Round &round, ArrayRef<Signal> state);
  Bits nextState(const Round &before, const Round &now, Bits state);
  void writeMemory(const MemoryBlock &block, const Round &before, const Round &now,
                   MutableArrayRef<Signal> words);
  Bits decode(Signal enable, const Bits &address);

  const LogicGraph &design;
  Bits shown;
  Bits roots;
  LogicGraph &target;
};

} // namespace gatec
