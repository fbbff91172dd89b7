#pragma once

// A SAT solver for millions of tiny questions about one large circuit. A general solver would
// spend longer loading the circuit than answering. This one learns from conflicts in the usual
// way, but looks at a gate only once its output has a value, and decides only to justify a gate.

#include "ir/LogicGraph.h"

namespace gatec::cmos {

class GateSolver {
public:
  enum class Answer : uint8_t { Impossible, Possible, Unknown };

  /// Starts a new question. Variables are Signals, of which node 0 is the constant.
  void reset();
  /// A variable with a nonzero tag is handed to `expand` when it first gets a value.
  Signal addVariable(uint64_t tag = 0);
  /// `output` is either signal of a variable that has no definition yet.
  void define(Signal output, ArrayRef<Signal> conjuncts);
  Signal addAnd(ArrayRef<Signal> conjuncts);
  Signal addXor(Signal a, Signal b);

  /// Whether all of `facts` can hold at once. Gives up after about `limit` steps.
  Answer solve(ArrayRef<Signal> facts, uint64_t limit, function_ref<void(Signal, uint64_t)> expand);
  /// After Possible: whether the facts rely on `signal` being 1. Other variables are free.
  bool isTrue(Signal signal) const { return truth[signal.code]; }
  uint64_t steps() const { return stepCount; }

private:
  /// The place in `clauses` of a length, which the literals follow.
  using Clause = uint32_t;
  static constexpr Clause kNoClause = 0;

  struct Variable {
    uint64_t tag = 0;
    /// The output of its gate, then the inverse of each input.
    Clause definition = kNoClause;
    Clause reason = kNoClause;
    uint32_t level = 0;
    uint32_t activity = 0;
    bool loaded = false;
    bool marked = false;
  };
  struct Occurrence {
    Clause clause;
    uint32_t next;
  };
  struct Decision {
    uint32_t trailSize;
    uint32_t justified;
  };

  ArrayRef<Signal> literals(Clause clause) const {
    return {&clauses[clause + 1], clauses[clause].code};
  }
  Clause store(ArrayRef<Signal> literals);
  void watch(Clause clause);
  void load(uint32_t variable, function_ref<void(Signal, uint64_t)> expand);
  void assign(Signal literal, Clause reason);
  Clause propagate(function_ref<void(Signal, uint64_t)> expand);
  bool decide();
  void learn(Clause conflict);

  std::vector<Variable> variables;
  // By Signal::code.
  std::vector<uint8_t> truth;
  std::vector<uint32_t> firstOccurrence;

  Bits clauses;
  std::vector<Occurrence> occurrences;
  Bits trail;
  std::vector<Decision> decisions;
  /// How much of the trail has been propagated, and how much is known to be justified.
  uint32_t propagated = 0;
  uint32_t justified = 0;
  uint32_t conflicts = 0;
  uint64_t stepCount = 0;
};

} // namespace gatec::cmos
