// There is one edit: take some branches away from below a joint, and put back one that ends on the
// rail or on a *host*, which is any other joint of that side.

#include "passes/cmos/Rewirer.h"

#include "passes/cmos/ChangeProver.h"
#include "passes/cmos/DivisorFinder.h"
#include "passes/cmos/FormulaSearch.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/Paths.h"

#include <cmath>

namespace gatec::cmos {
namespace {

/// In transistors. The search ends in the same place from hotter starts.
constexpr double kRewiringHottest = 0.3, kRewiringColdest = 0.12;
/// How many gates after a stage are followed, to find those that it must not read.
constexpr size_t kConeAvoided = 48;
constexpr unsigned kEditsPerVisit = 8, kHostsTried = 3;
constexpr double kInnerJointChance = 0.4, kEarlyDropChance = 0.7, kHostChance = 0.7;
constexpr double kOwnFormulaChance = 0.3, kMultiplexerChance = 0.2;

class Rewirer {
public:
  Rewirer(StageNetwork &network, Sample &sample, uint64_t seed)
      : network(network), sample(sample), graph(network), random(seed), simulation(network, sample),
        conditions(network, simulation), paths(graph, conditions),
        divisorFinder(network, simulation, random), search(network, simulation, random),
        prover(network, simulation, nullptr) {}

  Rewiring run(function_ref<double(uint64_t)> progress) {
    network.work = 0;
    SwitchGraph best = graph;
    const int start = graph.count();
    for (double done = 0; done < 1 && !network.gates().empty();) {
      graph.respaceLevels();
      for (const uint32_t gate : network.gates()) {
        done = progress(network.work + graph.work);
        if (done >= 1)
          break;
        leniency = std::exp(-1 / std::lerp(kRewiringHottest, kRewiringColdest, done));
        visit(gate);
      }
      if (graph.count() < best.count())
        best = graph;
    }
    return {listTransistors(best, network), start - best.count()};
  }

private:
  /// What has to be put back below a joint.
  struct Gap {
    Joint top;
    /// The most transistors with which the edit is kept.
    int limit = 0;
    /// One of the transistors that were taken away.
    Switch removed{};
    /// The most transistors in series that fit below `top`.
    unsigned room = 0;
    // As Paths gives them for `top`.
    Signal unmet;
    Signal leaksIn;
    Signal leaksOn;
  };

  void visit(uint32_t gate) {
    if (unsimulatedRows > network.gates().size() / 64) {
      simulation.simulateAll();
      unsimulatedRows = 0;
    }
    simulation.focusOn(gate, kConeAvoided);
    const ArrayRef<Divisor> nearby = divisorFinder.find();
    const Signal stage = network.driven(gate);
    for (const Connective side : {Connective::And, Connective::Or}) {
      paths.side = side;
      survey(stage, nearby);
      for (unsigned edit = 0; edit < kEditsPerVisit && graph.isStage(stage); ++edit)
        replaceBranches(stage) ? graph.commit() : graph.rollBack();
    }
  }

  ArrayRef<Switch> below(Joint joint) const { return graph.below(joint, paths.side); }

  void addHostsFrom(Joint joint) {
    network.work += 8;
    hosts.push_back(joint);
    for (const Switch &part : below(joint))
      if (graph.isInner(part.source) && part.source != hosts.back())
        addHostsFrom(part.source);
  }

  /// Lists the hosts, and the signals that may turn a transistor on.
  void survey(Signal stage, ArrayRef<Divisor> nearby) {
    divisors.clear();
    hosts.clear();
    addHostsFrom(stage);
    for (const Divisor divisor : nearby) {
      uint32_t roles = 0;
      for (const bool inverted : {false, true}) {
        const Signal net = Signal::ofNode(divisor.node, inverted);
        if (graph.isDriven(net))
          roles |= (Divisor::kTerm | Divisor::kFactor) << paths.isOn(net).inverted();
        if (graph.isStage(net))
          addHostsFrom(net);
      }
      divisors.push_back({divisor.node, roles});
    }
    search.divisors = divisors;
    search.favourInverses = paths.side == Connective::Or;
  }

  Gap openGap(Signal stage) {
    network.work += 100;
    Gap gap{stage, graph.count()};
    while (random.chance(leniency))
      ++gap.limit;
    while (random.chance(kInnerJointChance))
      if (const Joint next = random.pick(below(gap.top)).source; graph.isInner(next))
        gap.top = next;
    gap.removed = random.pick(below(gap.top));
    const bool takesAll = random.chance(0.5), takesAlike = random.chance(0.5);
    for (const Switch &part : SmallVector<Switch, 8>(below(gap.top)))
      if (takesAll || part == gap.removed ||
          (takesAlike ? part.source == gap.removed.source : random.chance(0.3)))
        graph.remove(part);
    // What stays for now can be a host.
    if (random.chance(kEarlyDropChance))
      graph.dropUnused(false);

    const Technology &technology = network.technology();
    gap.room = (paths.side == Connective::And ? technology.seriesDown : technology.seriesUp) -
               graph.depth(gap.top, paths.side);
    conditions.truncate(0);
    gap.unmet = paths.unmetAt(gap.top);
    gap.leaksIn = paths.leaksInto(gap.top);
    gap.leaksOn = paths.leaksOnFrom(gap.top);
    return gap;
  }

  /// Says whether the graph's edit is to be kept.
  bool replaceBranches(Signal stage) {
    const Gap gap = openGap(stage);
    if (!conditions.meet(gap.unmet, gap.unmet))
      return !below(gap.top).empty() && settle(gap, gap.unmet);

    const size_t kept = conditions.size();
    unsigned tries = random.chance(kHostChance) ? kHostsTried : 0;
    for (size_t taken = 0; tries > 0 && taken < hosts.size(); ++taken) {
      const Joint host = random.pickAfter(hosts, taken);
      conditions.truncate(kept);
      if (!canStandOn(gap, host))
        continue;
      --tries;
      if (const Formula formula = drawBranch(gap, host); formula.isValid())
        return fill(gap, host, formula);
    }
    conditions.truncate(kept);
    const Joint rail = railOf(paths.side), former = gap.removed.source;
    // This puts a stage that is too complex for the search in another order.
    if (below(stage).empty() && random.chance(kOwnFormulaChance))
      return fill(gap, rail, network.valueOf(paths.isPulled(stage)));
    const Joint host = random.chance(0.5) && canStandOn(gap, former) ? former : rail;
    return fill(gap, host, drawBranch(gap, host));
  }

  bool canStandOn(const Gap &gap, Joint host) {
    network.work += 10;
    return host != gap.top && !below(host).empty() &&
           !conditions.meet(gap.unmet, ~paths.reachesRail(host)) &&
           graph.height(host, paths.side, gap.room) < gap.room &&
           !conditions.meet(paths.leaksInto(host), gap.leaksOn) && graph.align(gap.top, host);
  }

  Formula drawBranch(const Gap &gap, Joint host) {
    const RowKernels &kernels = simulation.kernels;
    const Signal harmful = conditions.both(gap.leaksIn, paths.leaksOnFrom(host));
    kernels.conjoin(search.ones(), conditions.rows(gap.unmet), false, simulation.blocks);
    if (!kernels.conjoin(search.zeros(), conditions.rows(harmful), false, simulation.blocks))
      return {};
    const unsigned leaves = gap.limit - graph.count();
    const Signal former = gap.removed.gate;
    if (leaves >= 4 && random.chance(kMultiplexerChance))
      return search.drawSplit(former.invertedIf(random.chance(0.5)), leaves);
    const bool wouldRepeat = host == gap.removed.source && leaves == 1;
    const bool hasTaboo = wouldRepeat || (host.isConstant() && random.chance(0.5));
    return search.draw(leaves, hasTaboo ? former.node() : 0);
  }

  /// Parts in series come in a random order.
  bool wire(const Formula &formula, unsigned at, Joint drain, Joint source) {
    if (formula.isLeaf(at)) {
      const Signal gate = paths.isOn(formula.leaf(at));
      return !gate.isConstant() && graph.isDriven(gate) &&
             graph.add({paths.side, gate, drain, source});
    }
    SmallVector<unsigned, 8> children;
    formula.forEachChild(at, [&](unsigned child) { children.push_back(child); });
    const bool isSeries = formula.connective(at) == Connective::And;
    for (size_t taken = 0; taken < children.size(); ++taken) {
      const Joint end = isSeries && taken + 1 < children.size() ? graph.addJoint() : source;
      if (!wire(formula, random.pickAfter(children, taken), drain, end))
        return false;
      drain = isSeries ? end : drain;
    }
    return true;
  }

  bool fill(const Gap &gap, Joint host, const Formula &formula) {
    if (!formula.isValid())
      return false;
    const Signal on = conditions.of(formula);
    const Signal floats = conditions.both(gap.unmet, ~conditions.both(on, paths.reachesRail(host)));
    const Signal leaksDown =
        conditions.both(conditions.both(gap.leaksIn, on), paths.leaksOnFrom(host));
    const Signal leaksUp = conditions.both(paths.leaksInto(host), gap.leaksOn);
    const Signal fault = conditions.either(floats, conditions.either(leaksDown, leaksUp));
    return !conditions.meet(fault, fault) && wire(formula, 0, gap.top, host) &&
           graph.height(gap.top, paths.side, gap.room) <= gap.room && settle(gap, fault);
  }

  /// `fault` is 0 on every row of the sample.
  bool settle(const Gap &gap, Signal fault) {
    graph.dropUnused(true);
    if (conditions.isFull() || graph.count() > gap.limit)
      return false;
    if (sample.isComplete())
      return true;
    const GateSolver::Answer answer = prover.findRow(conditions.definitions(), fault);
    if (answer == GateSolver::Answer::Possible) {
      sample.learn(prover.counterexample());
      ++unsimulatedRows;
    }
    return answer == GateSolver::Answer::Impossible;
  }

  StageNetwork &network;
  Sample &sample;
  SwitchGraph graph;
  Random random;
  Simulation simulation;
  Conditions conditions;
  Paths paths;
  DivisorFinder divisorFinder;
  FormulaSearch search;
  ChangeProver prover;
  /// The chance that an edit may add one more transistor.
  double leniency = 0;
  unsigned unsimulatedRows = 0;
  std::vector<Divisor> divisors;
  Bits hosts;
};

} // namespace

Rewiring rewireTransistors(StageNetwork network, Sample sample, uint64_t seed,
                           function_ref<double(uint64_t)> progress) {
  return Rewirer(network, sample, seed).run(progress);
}

} // namespace gatec::cmos
