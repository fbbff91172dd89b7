#include "passes/cmos/Map.h"

#include "passes/cmos/ListedCore.h"
#include "passes/cmos/Problem.h"
#include "passes/cmos/Tournament.h"

namespace gatec::cmos {
namespace {

/// A smaller core does not make up for the border that it draws.
constexpr uint32_t kSmallestCore = 32;
/// The effort that is left for the whole, once the core and the rest have been joined.
constexpr double kJoinedShare = 0.15;

MapOptions shareOf(MapOptions options, double share) {
  options.workShare *= share;
  options.timeShare *= share;
  return options;
}

/// Maps the core on its listed rows, then the rest around it, then refines the two together.
class CoreMapper {
public:
  CoreMapper(const LogicGraph &graph, const ListedCore &core, const MapOptions &options)
      : graph(graph), core(core), options(options),
        network(graph.sources().size(), options.technology, options.givenInverses) {
    const double inside = core.logic.andCount(), outside = graph.andCount() - inside;
    coreShare = inside / (inside + outside / 2);
  }

  /// Gives nothing if one of the parts cannot be proved.
  std::optional<MappedLogic> run(const Problem &whole) {
    const std::optional<Bits> border = addCore();
    const std::optional<Bits> outputs = border ? addRest(*border) : std::nullopt;
    if (!outputs)
      return std::nullopt;
    network.finish(*outputs, options.flexibleSinks);
    const LogicGraph joined = whole.logicOf(network);
    const MapOptions last = shareOf(options, kJoinedShare);
    const Problem problem(joined, last);
    return problem.prove(refineOnly(problem.startFrom(std::move(network)), last));
  }

private:
  /// Adds stages for `part`, which reads the nets `inputs`, and returns its outputs.
  std::optional<Bits> addPart(const LogicGraph &part, const Bits &inputs, MapOptions own,
                              ArrayRef<uint64_t> rows) {
    own.givenInverses.clear();
    for (uint32_t index = 0; index < inputs.size(); ++index)
      if (network.exists(~inputs[index]))
        own.givenInverses.push_back(index);
    const Problem problem(part, own, rows);
    const Contestant winner = holdTournament(problem.starts(false), own);
    if (!problem.canProve(winner))
      return std::nullopt;
    return network.append(winner.stages(), inputs);
  }

  std::optional<Bits> addCore() {
    MapOptions own = shareOf(options, (1 - kJoinedShare) * coreShare);
    own.care = &core.care;
    own.flexibleSinks.clear();
    Bits inputs;
    for (const uint32_t position : options.listed->sources)
      inputs.push_back(StageNetwork::source(position));
    return addPart(core.logic, inputs, own, options.listed->rows);
  }

  std::optional<Bits> addRest(Bits border) {
    LogicGraph rest;
    rest.name = graph.name;
    NodeMap signals;
    Bits inputs;
    auto signalFor = [&](Signal net) {
      if (!net.isConstant() && !signals.count(net.node())) {
        inputs.push_back(network.driven(net.node()));
        signals[net.node()] = rest.addInput({})[0].invertedIf(inputs.back().inverted());
      }
      return signals.of(net);
    };
    Bits sources;
    for (uint32_t index = 0; index < network.sourceCount(); ++index)
      sources.push_back(signalFor(StageNetwork::source(index)));
    llvm::transform(border, border.begin(), signalFor);
    rest.addOutput({}, core.addRest(rest, sources, border));
    return addPart(rest, inputs, shareOf(options, (1 - kJoinedShare) * (1 - coreShare)), {});
  }

  const LogicGraph &graph;
  const ListedCore &core;
  const MapOptions &options;
  StageNetwork network;
  double coreShare;
};

std::optional<MappedLogic> mapAroundCore(const LogicGraph &graph, const Problem &whole,
                                         const MapOptions &options) {
  const ListedCore core(graph, *options.listed);
  if (core.logic.andCount() < kSmallestCore)
    return std::nullopt;
  if (options.effort != Effort::Max)
    return CoreMapper(graph, core, options).run(whole);

  // A better core can make for a worse rest, so Max has to keep a result without its extra time.
  const Stopwatch watch;
  MapOptions own = options;
  own.timeShare = 0;
  std::optional<MappedLogic> best = CoreMapper(graph, core, own).run(whole);
  own.timeShare = options.timeShare - watch.nanoseconds() / 1e9 / options.seconds;
  own.workShare = 0;
  if (best && own.timeShare > 0)
    if (std::optional<MappedLogic> next = CoreMapper(graph, core, own).run(whole);
        next && next->transistorCount() < best->transistorCount())
      return next;
  return best;
}

} // namespace
} // namespace gatec::cmos

namespace gatec {

MappedLogic mapToStages(const LogicGraph &graph, const MapOptions &options) {
  const cmos::Problem problem(graph, options);
  if (options.listed)
    if (std::optional<MappedLogic> logic = cmos::mapAroundCore(graph, problem, options))
      return std::move(*logic);
  return problem.prove(cmos::holdTournament(problem.starts(true), options));
}

} // namespace gatec
