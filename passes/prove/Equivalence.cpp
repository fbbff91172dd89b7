#include "passes/prove/Equivalence.h"

#include "passes/evaluate/Patterns.h"

namespace gatec {

LogicComparison compareLogic(const LogicGraph &a, const LogicGraph &b, const LogicGraph *care,
                             const SearchOptions &options) {
  const unsigned sourceCount = a.sources().size();
  if (b.sources().size() != sourceCount || a.sinks().size() != b.sinks().size() ||
      (care && care->sources().size() > sourceCount))
    fail("port-mismatch", {.sheet = a.name}, "the two circuits have different numbers of pins");

  LogicGraph miter;
  const Bits sources = miter.addInput({.width = sourceCount});
  const Bits left = a.copyInto(miter, sources, a.sinks());
  const Bits right = b.copyInto(miter, sources, b.sinks());
  Bits matters = care ? care->copyInto(miter, sources, care->portBits(Direction::Output)) : Bits();
  matters.resize(left.size(), matters.size() == 1 ? matters.front() : Signal::constant(true));
  Bits differs;
  for (auto [x, y, counts] : llvm::zip(left, right, matters))
    differs.push_back(miter.addAnd(counts, miter.addXor(x, y)));

  SearchResult result = findInput(miter, addAny(miter, differs), options);
  if (result.answer != Answer::Yes)
    return {result.answer == Answer::No ? Verdict::Equal : Verdict::Undecided};
  const std::vector<bool> values = evaluateOnce(miter, result.sources, differs);
  return {Verdict::Different, std::move(result.sources),
          static_cast<size_t>(llvm::find(values, true) - values.begin())};
}

} // namespace gatec
