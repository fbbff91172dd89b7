#include "passes/prove/Sweep.h"

#include "passes/evaluate/Patterns.h"
#include "passes/prove/Classes.h"
#include "passes/prove/Window.h"

namespace gatec {
namespace {

class Sweeper {
public:
  Sweeper(const LogicGraph &old, LogicGraph &merged, uint64_t conflictsPerPair, Budget &budget)
      : old(old), merged(merged), conflictsPerPair(conflictsPerPair), budget(budget),
        goal(old.sinks().front()), sources(merged.sources()), patterns(old), window(merged),
        copies(old.size()) {
    for (auto [source, copy] : llvm::zip(old.sources(), sources))
      copies[source.node()] = copy;
  }

  Bits run() {
    constexpr unsigned kRandomRounds = 48;
    for (unsigned round = 0; round < kRandomRounds; ++round) {
      patterns.runRandom();
      learnFromPatterns();
    }
    for (uint32_t node = 0; node < old.size() && !witness; ++node)
      if (old.isAnd(node))
        copies[node] = mergedCopy(node);
    Bits sinks = old.sinks();
    for (Signal &sink : sinks)
      sink = copyOf(sink);
    return sinks;
  }

  std::optional<std::vector<bool>> witness;

private:
  Signal copyOf(Signal signal) const { return copies[signal.node()].invertedIf(signal.inverted()); }

  void learnFromPatterns() {
    classes.refine(patterns.words());
    if (const uint64_t hits = patterns.word(goal))
      witness = patterns.sourcesIn(llvm::countTrailingZeros(hits));
  }

  Signal mergedCopy(uint32_t node) {
    const uint32_t firstNew = merged.size();
    const Signal copy = merged.addAnd(copyOf(old.left(node)), copyOf(old.right(node)));
    if (copy.node() < firstNew)
      return replacements.lookup(copy.node())
          .value_or(Signal::ofNode(copy.node()))
          .invertedIf(copy.inverted());
    while (classes.leader(node).node() != node && !witness) {
      const Signal candidate = copyOf(classes.leader(node));
      const Answer differs = canDiffer(copy, candidate);
      if (differs == Answer::No)
        return *(replacements[copy.node()] = candidate);
      if (differs == Answer::Undecided)
        break;
      patterns.runNear(solver->values(sources));
      learnFromPatterns();
      budget.spend(old.size() / kNodesPerConflict);
    }
    return copy;
  }

  Answer canDiffer(Signal a, Signal b) {
    if (window.provesEqual(a, b))
      return Answer::No;
    if (!budget.left)
      return Answer::Undecided;
    // Logic left over from earlier questions slows every later one.
    if (!solver || (++questions > kQuestionsPerSolver && solver->variableCount() > kSmallSolver)) {
      solver.emplace(merged, SatSolver::Use::ManyEasyQuestions);
      questions = 0;
    }
    const Answer first = solver->solve({a, ~b}, budget, conflictsPerPair);
    return first == Answer::No ? solver->solve({~a, b}, budget, conflictsPerPair) : first;
  }

  static constexpr unsigned kQuestionsPerSolver = 200, kSmallSolver = 1000;
  static constexpr unsigned kNodesPerConflict = 10'000;

  const LogicGraph &old;
  LogicGraph &merged;
  uint64_t conflictsPerPair;
  Budget &budget;
  Signal goal;
  Bits sources;
  PatternSimulator patterns;
  EquivalenceClasses classes;
  WindowProver window;
  std::optional<SatSolver> solver;
  unsigned questions = 0;
  Bits copies;
  /// Nodes of `merged` that proved equal to an earlier one.
  llvm::DenseMap<uint32_t, std::optional<Signal>> replacements;
};

} // namespace

SweepResult sweep(const LogicGraph &graph, uint64_t conflictsPerPair, Budget &budget) {
  SweepResult result;
  const LogicGraph merged = graph.withLogic([&](LogicGraph &target, const Bits &) {
    Sweeper sweeper(graph, target, conflictsPerPair, budget);
    Bits sinks = sweeper.run();
    result.witness = std::move(sweeper.witness);
    return sinks;
  });
  if (!result.witness)
    result.graph = merged.withoutDeadNodes();
  return result;
}

} // namespace gatec
