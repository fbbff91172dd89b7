#pragma once

#include "passes/prove/Sat.h"

namespace gatec {

/// A state machine with one output that should never be 1.
struct StateMachine {
  /// Its sources() are the inputs, then the state.
  LogicGraph logic;
  Bits inputs;
  Bits state;
  std::vector<bool> initial;
  Bits next;
  Signal bad;

  struct Step {
    Bits next;
    Signal bad;
  };
  /// Copies the logic of one step into another graph.
  Step copyStep(LogicGraph &target, Bits sources, const Bits &from) const {
    llvm::append_range(sources, from);
    Bits roots = next;
    roots.push_back(bad);
    roots = logic.copyInto(target, sources, roots);
    return {{roots.begin(), roots.end() - 1}, roots.back()};
  }
};

/// The machine's inputs, step by step from the initial state.
using InputSequence = std::vector<std::vector<bool>>;

struct SequenceResult {
  /// Whether the output can become 1.
  Answer answer = Answer::Undecided;
  /// For Yes: it does in the last step.
  InputSequence steps;
  /// For Undecided: no sequence of this many steps makes it 1.
  unsigned depth = 0;
};

/// Tries random sequences, induction on registers that correspond, a visit to every reachable
/// state, and then ever longer sequences and inductions by SAT, up to `bound` steps.
SequenceResult findSequence(const StateMachine &machine, unsigned bound, Budget &budget);

} // namespace gatec
