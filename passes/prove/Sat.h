#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

enum class Answer { No, Yes, Undecided };

/// Work that may still be done, in SAT conflicts.
struct Budget {
  uint64_t left = 0;

  void spend(uint64_t work) { left -= std::min(left, work); }
};

/// Answers questions about a graph with CaDiCaL. It encodes only the logic that it is asked about,
/// so the graph may grow between questions.
class SatSolver {
public:
  enum class Use { ManyEasyQuestions, FewHardQuestions };

  SatSolver(const LogicGraph &graph, Use use);
  ~SatSolver();

  /// From now on, `signal` is 1.
  void require(Signal signal);
  /// Whether all of `conditions` can be 1 at once.
  Answer solve(ArrayRef<Signal> conditions, Budget &budget, uint64_t mostConflicts = UINT64_MAX);
  /// After a Yes, the values of source nodes. One that played no part is 0.
  std::vector<bool> values(ArrayRef<Signal> sources) const;

  unsigned variableCount() const { return lastVariable; }

private:
  int literal(Signal signal);
  int encode(Signal signal);
  void addClause(std::initializer_list<int> literals);
  void addGateClauses(uint32_t node);

  struct Engine;
  std::unique_ptr<Engine> engine;
  const LogicGraph &graph;
  llvm::DenseMap<uint32_t, int> variables;
  int lastVariable = 0;
  /// Nodes that have a variable but no clauses yet.
  std::vector<uint32_t> pending;
};

} // namespace gatec
