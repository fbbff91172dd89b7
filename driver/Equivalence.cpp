#include "driver/Equivalence.h"

#include "driver/Miter.h"
#include "driver/Replay.h"
#include "driver/SequenceComparison.h"

namespace gatec {
namespace {

using EquivalenceOutcome = EquivalenceResult::Outcome;

void compareCombinational(const DesignPair &pair, uint64_t effort, EquivalenceResult &result) {
  Miter miter(pair);
  const Signal differs = addAny(miter.graph, miter.differences);
  const SearchResult found = findInput(miter.graph, differs, {effort, /*smallest=*/true});
  if (found.answer == Answer::No) {
    result.outcome = EquivalenceOutcome::Proved;
  } else if (found.answer == Answer::Undecided) {
    result.notes.push_back({kOutOfEffort});
  } else if (Replay replay(pair); replay.apply(found.sources)) {
    result.outcome = EquivalenceOutcome::Different;
    result.counterexample = replay.counterexample();
  } else {
    result.notes.push_back({kNotConfirmed});
  }
}

} // namespace

EquivalenceResult checkEquivalence(const PartialDesign &first, const PartialDesign &second,
                                   const EquivalenceOptions &options) {
  return checkEquivalence(DesignPair(first, second, options), options);
}

EquivalenceResult checkEquivalence(const DesignPair &pair, const EquivalenceOptions &options) {
  EquivalenceResult result{.isSequential = !pair.sides[0].logic.isCombinational ||
                                           !pair.sides[1].logic.isCombinational,
                           .notes = pair.notes};
  if (pair.areIdentical())
    result.outcome = EquivalenceOutcome::Proved;
  else if (result.isSequential)
    compareSequences(pair, options, result);
  else
    compareCombinational(pair, options.effort, result);
  return result;
}

} // namespace gatec
