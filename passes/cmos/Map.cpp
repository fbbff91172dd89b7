#include "passes/cmos/Map.h"

#include "passes/cmos/Cover.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/Tournament.h"
#include "passes/optimize/Collapse.h"
#include "passes/optimize/Optimize.h"
#include "passes/prove/Equivalence.h"

namespace gatec::cmos {
namespace {

constexpr size_t kMaxSourcesCollapsedQuickly = 11;
/// With more rows than this, SAT checks a change sooner than simulating them all does.
constexpr size_t kMaxRowsListed = 1 << 16, kMaxRowsListedQuickly = 1 << 14;
/// Past this many AND nodes, one round of optimisation is all that there is time for.
constexpr uint32_t kLargeGraph = 100'000;
/// In the units of SearchOptions: for a proof that has stepping stones to fall back on, and for one
/// that has not.
constexpr uint64_t kShortProof = 10'000, kLongProof = 1'000'000;

/// A care graph with every source of `graph`, and one output or one for each sink.
LogicGraph widenedCare(const LogicGraph &care, const LogicGraph &graph) {
  LogicGraph result;
  const Bits sources = result.addInput({.width = unsigned(graph.sources().size())});
  Bits outputs = care.copyInto(result, sources, care.portBits(Direction::Output));
  if (outputs.size() != 1)
    outputs.resize(graph.sinks().size(), Signal::constant(true));
  result.addOutput({}, outputs);
  return result;
}

/// Annealing seldom finds a wholly different structure, so it starts from several.
std::vector<StageNetwork> startingNetworks(const LogicGraph &graph, const MapOptions &options) {
  const bool quick = options.effort == Effort::Quick;
  const unsigned rounds = quick || graph.andCount() > kLargeGraph ? 1 : 4;
  const LogicGraph optimized = optimize(graph, rounds);
  std::vector<StageNetwork> networks{coverWithStages(optimized, options.technology)};
  if (!quick || graph.sources().size() <= kMaxSourcesCollapsedQuickly)
    for (const LogicGraph &form : collapsedForms(optimized, (quick ? 2 : 4) * optimized.andCount()))
      networks.push_back(coverWithStages(optimize(form, rounds), options.technology));
  return networks;
}

class ResultProver {
public:
  ResultProver(const LogicGraph &graph, const LogicGraph *care) : graph(graph), care(care) {}

  /// The last of `forms` if it can be proved, else the smallest that can. Each is compared with
  /// the latest one proved, and when that is too hard, one halfway between goes first.
  MappedLogic bestProved(ArrayRef<std::shared_ptr<const MappedLogic>> forms) {
    const MappedLogic *best = nullptr;
    LogicGraph proved = graph;
    for (size_t next = 0, stride = forms.size(); next < forms.size();) {
      stride = std::min(stride, forms.size() - next);
      const MappedLogic &form = *forms[next + stride - 1];
      LogicGraph logic = graph.withLogic(
          [&](LogicGraph &target, const Bits &sources) { return form.addTo(target, sources); });
      if (areEqual(proved, logic, stride == 1 ? kLongProof : kShortProof)) {
        proved = std::move(logic);
        next += stride;
        if (!best || next == forms.size() || form.transistorCount() < best->transistorCount())
          best = &form;
      } else if (stride == 1) {
        break;
      } else {
        stride = (stride + 3) / 4;
      }
    }
    if (!best)
      fail("unproved", {.sheet = graph.name},
           "the transistors could not be proved equal to the logic");
    return *best;
  }

private:
  bool areEqual(const LogicGraph &a, const LogicGraph &b, uint64_t effort) const {
    const Verdict verdict = compareLogic(a, b, care, {.effort = effort}).verdict;
    if (verdict == Verdict::Different)
      fail("internal", {.sheet = graph.name},
           "the transistors differ from the logic; this is a fault in gatec");
    return verdict == Verdict::Equal;
  }

  const LogicGraph &graph;
  const LogicGraph *care;
};

} // namespace
} // namespace gatec::cmos

namespace gatec {

MappedLogic mapToStages(const LogicGraph &graph, const MapOptions &options) {
  const std::optional<LogicGraph> widened =
      options.care ? std::optional(cmos::widenedCare(*options.care, graph)) : std::nullopt;
  const LogicGraph *care = widened ? &*widened : nullptr;

  const cmos::Sample sample(graph, care,
                            options.effort == Effort::Quick ? cmos::kMaxRowsListedQuickly
                                                            : cmos::kMaxRowsListed);
  std::vector<cmos::Contestant> starts;
  for (cmos::StageNetwork &network : cmos::startingNetworks(graph, options))
    starts.push_back({std::move(network), sample});
  cmos::Contestant winner = cmos::holdTournament(std::move(starts), options);
  winner.history.push_back(std::make_shared<MappedLogic>(cmos::layOutTransistors(winner.network)));
  return cmos::ResultProver(graph, care).bestProved(winner.history);
}

} // namespace gatec
