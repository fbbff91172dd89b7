#include "grade/hints/Suspects.h"

#include "driver/Miter.h"
#include "ir/Builder.h"
#include "passes/evaluate/Patterns.h"
#include "passes/netlist/Flatten.h"

#include <bit>

namespace gatec::grade {
namespace {

/// The design with a way to overrule each site, which is the one output bit of a part.
struct ProbedDesign {
  struct Site {
    PartId part;
    /// Ports: an input that overrules the part, and an output that shows it.
    unsigned overrule;
    unsigned shown;
  };

  explicit ProbedDesign(const Design &design) : probed{flatten(design)} {
    Module &module = probed.design.top();
    std::map<PartId, SmallVector<Value, 1>> outputs;
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op == Op::Delay)
        outputs[module[value].part].push_back(value);
    Builder ops(module);
    forcedPort = module.ports.size();
    const Value forced = ops.input({.name = "<forced>"});
    for (const auto &[part, cells] : outputs) {
      if (cells.size() != 1 || ops.width(cells[0]) != 1)
        continue;
      const unsigned port = module.ports.size();
      sites.push_back({part, port, port + 1});
      const Value own = module[cells[0]].operands[0];
      const Value chosen = ops.choose(ops.input({.name = "<overrule>"}), forced, own);
      module[cells[0]].operands[0] = chosen;
      ops.output({.name = "<shown>"}, own);
    }
  }

  PartialDesign probed;
  unsigned forcedPort = 0;
  std::vector<Site> sites;
};

/// 64 values for the first `count` inputs. Half of them fail while the other inputs are 0.
std::vector<uint64_t> sampleFailures(Miter &miter, Signal fails, size_t count) {
  constexpr unsigned kRounds = 4, kFailures = std::popcount(Suspects::Evidence::kFailing);
  std::vector<std::vector<bool>> found;
  std::vector<uint64_t> words(miter.shared.size());
  PatternSimulator patterns(miter.graph);
  for (unsigned round = 0; round < kRounds && found.size() < kFailures; ++round) {
    std::generate_n(words.begin(), count, [&] { return patterns.randomWord(); });
    patterns.run(words);
    for (uint64_t hits = patterns.word(fails); hits; hits &= hits - 1)
      found.push_back(patterns.sourcesIn(llvm::countTrailingZeros(hits)));
  }
  if (found.empty()) {
    const Signal isProbed = addAny(miter.graph, ArrayRef<Signal>(miter.shared).drop_front(count));
    const SearchResult rare = findInput(miter.graph, miter.graph.addAnd(fails, ~isProbed));
    if (rare.answer != Answer::Yes)
      return {};
    found.push_back(rare.sources);
  }
  for (size_t input = 0; input < count; ++input) {
    words[input] &= ~Suspects::Evidence::kFailing;
    for (unsigned lane = 0; lane < kFailures; ++lane)
      words[input] |= uint64_t{found[lane % found.size()][input]} << lane;
  }
  return words;
}

} // namespace

Suspects::Suspects(const Question &question, const Design &design) {
  if (!question.logic->isCombinational || storesValues(design))
    return;
  const ProbedDesign probes(design);
  const EquivalenceOptions options = question.comparison();
  const DesignPair pair(question.reference, probes.probed, options);
  const DesignPair::Side &side = pair.sides[1];
  if (!side.logic.isCombinational)
    return;
  Miter miter(pair);
  const Signal fails = addAny(miter.graph, miter.differences);
  Bits shown;
  for (const ProbedDesign::Site &site : probes.sites)
    llvm::append_range(shown, Bits{side.logic.ports[site.shown].value[0],
                                   side.logic.ports[site.shown].undefined[0]});
  shown = side.logic.graph.copyInto(miter.graph, side.inputsFrom(miter.shared), shown);
  std::vector<uint64_t> words =
      sampleFailures(miter, fails, pair.inputCount - probes.sites.size() - 1);
  if (words.empty())
    return;

  PatternSimulator patterns(miter.graph);
  const Signal *rails = shown.data();
  for (const ProbedDesign::Site &site : probes.sites) {
    uint64_t &overrule = words[side.drivers[site.overrule][0]] = ~uint64_t{0};
    uint64_t failsWith[2];
    for (const bool value : {false, true}) {
      words[side.drivers[probes.forcedPort][0]] = everyLane(value);
      patterns.run(words);
      failsWith[value] = patterns.word(fails);
    }
    overrule = 0;
    const Part &part = design.parts[site.part];
    if (part.place.point && part.place.file == design.parts.front().place.file)
      evidence[{part.place.sheet, *part.place.point, part.kind}] = {
          &part, patterns.word(rails[0]), patterns.word(rails[1]), failsWith[1], failsWith[0]};
    rails += 2;
  }
}

const Suspects::Evidence *Suspects::find(StringRef sheet,
                                         const logisim::Component &component) const {
  const auto found = evidence.find({sheet, component.location, component.name});
  return found == evidence.end() ? nullptr : &found->second;
}

std::vector<const Part *> Suspects::likely() const {
  std::vector<const Part *> parts;
  for (const Evidence &one : llvm::make_second_range(evidence))
    if (one.couldMend())
      parts.push_back(one.part);
  return parts;
}

} // namespace gatec::grade
