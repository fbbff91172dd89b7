#include "passes/cmos/Problem.h"

#include "passes/cmos/Cover.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/ResultProver.h"
#include "passes/optimize/Collapse.h"
#include "passes/optimize/Optimize.h"

namespace gatec::cmos {
namespace {

constexpr size_t kMaxSourcesCollapsedQuickly = 11;
/// With more rows than this, SAT checks a change sooner than simulating them all does.
constexpr size_t kMaxRowsListed = 1 << 16, kMaxRowsListedQuickly = 1 << 14;
/// Past this many AND nodes, one start is all that there is time for.
constexpr uint32_t kLargeGraph = 20'000;

std::optional<LogicGraph> widenedCare(const LogicGraph *care, const LogicGraph &graph) {
  if (!care)
    return std::nullopt;
  LogicGraph result;
  const Bits sources = result.addInput({.width = unsigned(graph.sources().size())});
  Bits outputs = care->copyInto(result, sources, care->portBits(Direction::Output));
  if (outputs.size() != 1)
    outputs.resize(graph.sinks().size(), Signal::constant(true));
  result.addOutput({}, outputs);
  return result;
}

std::vector<LogicGraph> startingForms(const LogicGraph &graph, bool quick) {
  const unsigned rounds = quick || graph.andCount() > kLargeGraph ? 1 : 4;
  // Fewer AND nodes are not always fewer transistors.
  std::vector<LogicGraph> forms{optimize(graph, 1)};
  if (rounds > 1)
    forms.push_back(optimize(forms.front(), rounds));
  if (!quick || graph.sources().size() <= kMaxSourcesCollapsedQuickly)
    for (const LogicGraph &form :
         collapsedForms(forms.back(), (quick ? 2 : 4) * forms.back().andCount()))
      forms.push_back(optimize(form, rounds));
  return forms;
}

} // namespace

Problem::Problem(const LogicGraph &graph, const MapOptions &options, ArrayRef<uint64_t> rows)
    : graph(graph), options(options), care(widenedCare(options.care, graph)),
      sample(graph.sources().size(), graph.andCount(),
             {careGraph(), rows,
              options.effort == Effort::Quick ? kMaxRowsListedQuickly : kMaxRowsListed}) {}

std::shared_ptr<const Sample> Problem::sampleForRewiring() const {
  const Technology &technology = options.technology;
  if (options.effort == Effort::Quick || !technology.sharing || !technology.complementary)
    return nullptr;
  return std::make_shared<Sample>(graph.sources().size(), graph.andCount());
}

std::vector<Contestant> Problem::starts(bool mayRewire) const {
  const std::shared_ptr<const Sample> everyRow = mayRewire ? sampleForRewiring() : nullptr;
  std::vector<Contestant> result;
  for (const LogicGraph &form : startingForms(graph, options.effort == Effort::Quick)) {
    StageNetwork network = coverWithStages(form, options.technology, options.givenInverses);
    if (!options.flexibleSinks.empty())
      network.finish({}, options.flexibleSinks);
    result.emplace_back(std::move(network), sample, everyRow);
  }
  return result;
}

Contestant Problem::startFrom(StageNetwork network) const {
  return {std::move(network), sample, sampleForRewiring()};
}

MappedLogic Problem::prove(const Contestant &winner) const {
  const Contestant::Form best =
      ResultProver(graph, careGraph(), options.givenInverses).bestProved(winner.forms());
  if (!best)
    fail("unproved", {.sheet = graph.name},
         "the transistors could not be proved equal to the logic");
  return *best;
}

bool Problem::canProve(const Contestant &winner) const {
  const std::vector<Contestant::Form> forms = winner.forms();
  return ResultProver(graph, careGraph(), options.givenInverses).bestProved(forms) == forms.back();
}

LogicGraph Problem::logicOf(const StageNetwork &network) const {
  return ResultProver(graph, nullptr, options.givenInverses).logicOf(layOutTransistors(network));
}

} // namespace gatec::cmos
