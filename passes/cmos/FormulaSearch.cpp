#include "passes/cmos/FormulaSearch.h"

#include "passes/cmos/Reshaper.h"

namespace gatec::cmos {
namespace {

// The tables are the two demands, one for each depth of the search, and two for a split.
constexpr unsigned kDepthTables = 2, kSplitTables = kDepthTables + FormulaSearch::kMaxLeaves;

constexpr size_t kStepsCompared = 24, kPairsTried = 8;
constexpr double kEarlyPairChance = 0.3, kStepNoise = 0.4;
constexpr double kWeightIfInverted = 0.5, kWeightIfLittleUsed = 0.85, kAppealOfSource = 1000;

} // namespace

FormulaSearch::FormulaSearch(StageNetwork &network, const Simulation &simulation, Random &random)
    : network(network), simulation(simulation), random(random),
      tables((kSplitTables + 2) * simulation.blocks) {}

// Leaning on early and well-used signals leaves the others unread, so that they can be dropped.
double FormulaSearch::appealOf(Signal signal) const {
  const Signal net = signal.invertedIf(favourInverses);
  if (!network.exists(net))
    return 0;
  return 1 + network.readers(net).size() + kAppealOfSource / (1.0 + network.level(net));
}

Signal FormulaSearch::pickFavoured(ArrayRef<Signal> signals) {
  Signal best = random.pick(signals);
  for (unsigned tries = 0; tries < 2 && signals.size() > 1; ++tries)
    if (const Signal signal = random.pick(signals); appealOf(signal) > appealOf(best))
      best = signal;
  return best;
}

void FormulaSearch::classify(Level &level, Demands demands) {
  uint64_t tests = 0;
  const size_t count = simulation.kernels.sieve(level.survivors, simulation.tables(), demands.ones,
                                                demands.zeros, simulation.blocks, tests);
  network.work += 40 + 2 * tests + 8 * count;
  level.survivors.resize(count);
  level.steps.clear();
  level.matches.clear();
  for (const Divisor divisor : level.survivors) {
    if (divisor.node == taboo || !network.isLive(divisor.node))
      continue;
    // With both demands present, a node plays at most one role as a term and one as a factor.
    const Signal term = Signal::ofNode(divisor.node, divisor.roles & Divisor::kInverseTerm);
    const Signal factor = Signal::ofNode(divisor.node, divisor.roles & Divisor::kInverseFactor);
    const bool isTerm = divisor.roles & (Divisor::kTerm | Divisor::kInverseTerm);
    const bool isFactor = divisor.roles & (Divisor::kFactor | Divisor::kInverseFactor);
    // A term whose inverse is a factor is constant on every row that matters, and so of no use.
    if (isTerm != isFactor)
      level.steps.push_back({isTerm ? term : factor, Connective(isTerm)});
    else if (term == factor)
      level.matches.push_back(term);
  }
}

unsigned FormulaSearch::rowsMet(Step step, Demands demands) {
  network.work += 12 + 3 * simulation.blocks;
  const Rows rows = simulation.rows(step.signal);
  return step.connective == Connective::Or
             ? simulation.kernels.countBoth(rows, {demands.ones}, simulation.blocks)
             : simulation.kernels.countBoth(~rows, {demands.zeros}, simulation.blocks);
}

FormulaSearch::Demands FormulaSearch::remainder(Step step, Demands demands, unsigned depth) {
  network.work += 12 + 2 * simulation.blocks;
  const bool isTerm = step.connective == Connective::Or;
  const Lanes *&open = isTerm ? demands.ones : demands.zeros;
  simulation.kernels.conjoin(table(kDepthTables + depth),
                             {{open}, simulation.rows(step.signal).invertedIf(isTerm)}, false,
                             simulation.blocks);
  open = table(kDepthTables + depth);
  return demands;
}

// Both leaves of a pair are steps already, so only those need another look.
Formula FormulaSearch::findPair(Demands demands, unsigned depth) {
  Level &level = levels[depth], &next = levels[depth + 1];
  for (unsigned tries = 0; tries < kPairsTried && tries + 1 < level.steps.size(); ++tries) {
    const Step step = random.pickAfter(level.steps, tries);
    next.survivors.clear();
    for (const Step other : ArrayRef(level.steps).drop_front(tries + 1))
      if (other.connective == step.connective)
        next.survivors.push_back(
            {other.signal.node(), (Divisor::kTerm | Divisor::kFactor) << other.signal.inverted()});
    if (next.survivors.empty())
      continue;
    classify(next, remainder(step, demands, depth));
    if (!next.matches.empty())
      return Formula::join(step.connective, Formula(step.signal),
                           Formula(pickFavoured(next.matches)));
  }
  return {};
}

// Greedy, with some noise: the step that meets the largest share of its demand.
std::optional<FormulaSearch::Step> FormulaSearch::pickStep(std::vector<Step> &steps,
                                                           Demands demands) {
  auto count = [&](const Lanes *rows) {
    return simulation.kernels.countBoth({rows}, {rows}, simulation.blocks);
  };
  const double zeroCount = count(demands.zeros), oneCount = count(demands.ones);
  std::optional<Step> best;
  double bestScore = 0;
  for (size_t tried = 0; tried < std::min(steps.size(), kStepsCompared); ++tried) {
    const Step step = random.pickAfter(steps, tried);
    double score = rowsMet(step, demands) * (1 + kStepNoise * random.fraction()) /
                   (step.connective == Connective::Or ? oneCount : zeroCount);
    if (!network.exists(step.signal.invertedIf(favourInverses)))
      score *= kWeightIfInverted;
    if (network.isGate(step.signal.node()) && network.readers(step.signal).size() < 2)
      score *= kWeightIfLittleUsed;
    if (score > bestScore) {
      best = step;
      bestScore = score;
    }
  }
  return best;
}

Formula FormulaSearch::search(Demands demands, unsigned leaves, unsigned depth) {
  Level &level = levels[depth];
  level.survivors.assign(divisors.begin(), divisors.end());
  classify(level, demands);
  if (!level.matches.empty())
    return Formula(pickFavoured(level.matches));
  if (leaves == 1 || level.steps.empty())
    return {};
  if (leaves == 2 || random.chance(kEarlyPairChance)) {
    const Formula pair = findPair(demands, depth);
    if (pair.isValid() || leaves == 2)
      return pair;
  }
  const std::optional<Step> step = pickStep(level.steps, demands);
  if (!step)
    return {};
  return Formula::join(step->connective, Formula(step->signal),
                       search(remainder(*step, demands, depth), leaves - 1, depth + 1));
}

Formula FormulaSearch::draw(unsigned leaves, uint32_t tabooNode) {
  taboo = tabooNode;
  return search({ones(), zeros()}, std::min(leaves, kMaxLeaves), 0);
}

Formula FormulaSearch::drawSplit(Signal pivot, unsigned leaves) {
  taboo = 0;
  // This finds (pivot AND inside) OR outside. With ones and zeros swapped, that is the inverse.
  const bool dual = random.chance(0.5);
  const Lanes *covered = dual ? zeros() : ones(), *avoided = dual ? ones() : zeros();
  auto narrow = [&](unsigned index, const Lanes *rows, Signal to) {
    network.work += 12 + 2 * simulation.blocks;
    return simulation.kernels.conjoin(table(kSplitTables + index), {{rows}, simulation.rows(to)},
                                      false, simulation.blocks);
  };
  auto searchFor = [&](const Lanes *cover, const Lanes *avoid, unsigned most) {
    return search(dual ? Demands{avoid, cover} : Demands{cover, avoid}, most, 0);
  };
  if (!narrow(0, covered, pivot) || !narrow(1, avoided, pivot))
    return {};
  const Formula inside =
      searchFor(table(kSplitTables), table(kSplitTables + 1), leaves > 4 ? 2 : 1);
  if (!inside.isValid() || !narrow(0, covered, ~pivot))
    return {};
  const Formula outside = searchFor(table(kSplitTables), avoided,
                                    std::min(leaves - 1 - inside.leafCount(), kMaxLeaves));
  const Connective top = dual ? Connective::And : Connective::Or;
  return Formula::join(top, Formula::join(dualOf(top), Formula(pivot.invertedIf(dual)), inside),
                       outside);
}

void FormulaSearch::invertDemandsWhere(Signal signal) {
  network.work += 30 + 4 * simulation.blocks;
  simulation.kernels.conjoin(table(kSplitTables), simulation.rows(signal), false,
                             simulation.blocks);
  simulation.kernels.exchange(ones(), zeros(), table(kSplitTables), simulation.blocks);
}

Formula FormulaSearch::drawParity(Signal pivot, Signal second) {
  taboo = 0;
  invertDemandsWhere(pivot);
  const Formula direct = search({ones(), zeros()}, 2, 0);
  if (direct.isValid() || second.node() == pivot.node())
    return direct;
  invertDemandsWhere(second);
  const Formula third = search({ones(), zeros()}, 1, 0);
  return third.isValid() ? cheapParity(network, second, third.leaf(), random) : third;
}

Formula FormulaSearch::pad(const Formula &formula) {
  const std::vector<Step> &steps = levels[0].steps;
  if (steps.empty())
    return {};
  Step step = random.pick(steps);
  for (unsigned tries = 0; tries < 3 && !network.exists(step.signal); ++tries)
    step = random.pick(steps);
  if (rowsMet(step, {ones(), zeros()}) == 0)
    return {};
  return Formula::join(step.connective, formula, Formula(step.signal));
}

} // namespace gatec::cmos
