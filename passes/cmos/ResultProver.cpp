#include "passes/cmos/ResultProver.h"

#include "passes/prove/Equivalence.h"

namespace gatec::cmos {

/// In the units of SearchOptions: for a proof that has stepping stones to fall back on, and for one
/// that has not.
constexpr uint64_t kShortProof = 10'000, kLongProof = 1'000'000;

Contestant::Form ResultProver::bestProved(ArrayRef<Contestant::Form> forms) const {
  Contestant::Form best;
  LogicGraph proved = graph;
  for (size_t next = 0, stride = forms.size(); next < forms.size();) {
    stride = std::min(stride, forms.size() - next);
    const Contestant::Form &form = forms[next + stride - 1];
    LogicGraph logic = logicOf(*form);
    if (areEqual(proved, logic, stride == 1 ? kLongProof : kShortProof)) {
      proved = std::move(logic);
      next += stride;
      if (!best || next == forms.size() || form->transistorCount() < best->transistorCount())
        best = form;
    } else if (stride == 1) {
      break;
    } else {
      stride = (stride + 3) / 4;
    }
  }
  return best;
}

LogicGraph ResultProver::logicOf(const MappedLogic &form) const {
  return graph.withLogic([&](LogicGraph &target, const Bits &sources) {
    Bits given = sources;
    for (const uint32_t index : givenInverses)
      given.push_back(~sources[index]);
    return form.addTo(target, given);
  });
}

bool ResultProver::areEqual(const LogicGraph &a, const LogicGraph &b, uint64_t effort) const {
  const Verdict verdict = compareLogic(a, b, care, {.effort = effort}).verdict;
  if (verdict == Verdict::Different)
    fail("internal", {.sheet = graph.name},
         "the transistors differ from the logic; this is a fault in gatec");
  return verdict == Verdict::Equal;
}

} // namespace gatec::cmos
