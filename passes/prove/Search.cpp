#include "passes/prove/Search.h"

#include "passes/evaluate/Exhaustive.h"
#include "passes/evaluate/Patterns.h"
#include "passes/prove/Sweep.h"

namespace gatec {
namespace {

/// Bit-parallel gate evaluations that take about as long as one conflict.
constexpr double kGateRunsPerConflict = 50'000;
/// Trying every input is sure to finish, so it comes first if it costs no more than this.
constexpr double kCheapEffort = 3'000;

/// Holds the logic behind the condition, over only the sources that it reads.
class InputSearch {
public:
  InputSearch(const LogicGraph &whole, Signal condition, const SearchOptions &options)
      : options(options), budget{options.effort} {
    const std::vector<bool> isRead = nodesBehind(whole, condition);
    const Bits sources = whole.sources();
    sourceCount = sources.size();
    for (size_t index = 0; index < sources.size(); ++index)
      if (isRead[sources[index].node()])
        support.push_back(index);
    Bits inputs(sources.size());
    for (auto [index, input] : llvm::zip(support, graph.addInput({.width = width()})))
      inputs[index] = input;
    graph.addOutput({}, whole.copyInto(graph, inputs, {condition}));
  }

  SearchResult run() {
    SearchResult result{decide()};
    if (result.answer == Answer::Yes) {
      if (options.smallest)
        minimise();
      result.sources.resize(sourceCount);
      for (size_t index = 0; index < support.size(); ++index)
        result.sources[support[index]] = found[index];
    }
    result.effortSpent = options.effort - budget.left;
    return result;
  }

private:
  unsigned width() const { return support.size(); }
  Signal condition() const { return graph.ports.back().bits.front(); }
  double exhaustiveEffort() const {
    return exhaustiveGateRuns(graph, condition()) / kGateRunsPerConflict;
  }

  Answer decide() {
    if (condition().isConstant())
      return condition().inverted() ? Answer::Yes : Answer::No;
    if (width() > kLaneBits && guess())
      return Answer::Yes;
    // Sweeping usually ends at once for similar circuits, and never for unlike multipliers.
    for (uint64_t conflictsPerPair = 30; true; conflictsPerPair *= 20) {
      const double exhaustive = exhaustiveEffort();
      const bool canExhaust = exhaustive <= budget.left;
      if (canExhaust && exhaustive <= std::max<double>(kCheapEffort, 200 * (conflictsPerPair - 30)))
        return exhaust(exhaustive);
      const uint64_t share =
          canExhaust ? static_cast<uint64_t>(std::min(exhaustive / 8, budget.left - exhaustive))
                     : budget.left / 4;
      if (conflictsPerPair > kMostConflictsPerPair || conflictsPerPair > share)
        return canExhaust ? exhaust(exhaustive) : solve();
      Budget part{share};
      SweepResult swept = sweep(graph, conflictsPerPair, part);
      budget.spend(share - part.left);
      if (swept.witness) {
        found = std::move(*swept.witness);
        return Answer::Yes;
      }
      graph = std::move(swept.graph);
      if (condition() == Signal::constant(false))
        return Answer::No;
    }
  }

  bool guess() {
    PatternSimulator patterns(graph);
    for (unsigned round = 0; round < 16; ++round) {
      patterns.runRandom();
      if (const uint64_t hits = patterns.word(condition())) {
        found = patterns.sourcesIn(llvm::countTrailingZeros(hits));
        return true;
      }
    }
    return false;
  }

  Answer exhaust(double effort) {
    budget.spend(effort);
    std::optional<std::vector<bool>> row = findRow(graph, condition(), RowOrder::Fastest);
    if (row)
      found = std::move(*row);
    return row ? Answer::Yes : Answer::No;
  }

  Answer solve() {
    SatSolver solver(graph, SatSolver::Use::FewHardQuestions);
    const Answer answer = solver.solve({condition()}, budget);
    if (answer == Answer::Yes)
      found = solver.values(graph.sources());
    return answer;
  }

  /// Clears each bit that can be cleared, from the highest down.
  void minimise() {
    if (exhaustiveEffort() <= kCheapEffort) {
      found = *findRow(graph, condition(), RowOrder::Counting);
      return;
    }
    constexpr uint64_t kConflictsPerBit = 5'000;
    const Bits sources = graph.sources();
    SatSolver solver(graph, SatSolver::Use::ManyEasyQuestions);
    solver.require(condition());
    for (size_t bit = width(); bit-- > 0;) {
      if (found[bit] && solver.solve({~sources[bit]}, budget, kConflictsPerBit) == Answer::Yes)
        found = solver.values(sources);
      solver.require(sources[bit].invertedIf(!found[bit]));
    }
  }

  static constexpr uint64_t kMostConflictsPerPair = 20'000;

  const SearchOptions &options;
  Budget budget;
  size_t sourceCount = 0;
  std::vector<size_t> support;
  LogicGraph graph;
  std::vector<bool> found;
};

} // namespace

SearchResult findInput(const LogicGraph &graph, Signal condition, const SearchOptions &options) {
  return InputSearch(graph, condition, options).run();
}

Signal addAny(LogicGraph &graph, ArrayRef<Signal> signals) {
  if (signals.size() <= 1)
    return signals.empty() ? Signal::constant(false) : signals.front();
  const Signal low = addAny(graph, signals.take_front(signals.size() / 2));
  return graph.addOr(low, addAny(graph, signals.drop_front(signals.size() / 2)));
}

} // namespace gatec
