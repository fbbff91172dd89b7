#include "passes/cmos/FormulaSearch.h"

#include "passes/cmos/Tune.h"

namespace gatec::cmos {

FormulaSearch::FormulaSearch(StageNetwork &network, const Simulation &simulation, Random &random)
    : network(network), simulation(simulation), random(random),
      tables((2 + kMaxLeaves) * simulation.blocks) {}

Signal FormulaSearch::pickFavoured(ArrayRef<Signal> signals) {
  Signal signal = random.pick(signals);
  for (unsigned tries = 0; tries < 2 && !isFavoured(signal); ++tries)
    signal = random.pick(signals);
  return signal;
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
    if (divisor.node == taboo || !network.exists(network.driven(divisor.node)))
      continue;
    for (const bool inverted : {false, true}) {
      const Signal signal = Signal::ofNode(divisor.node, inverted);
      const bool isTerm = divisor.roles & Divisor::kTerm << inverted;
      const bool isFactor = divisor.roles & Divisor::kFactor << inverted;
      if (isTerm && isFactor)
        level.matches.push_back(signal);
      else if (isTerm || isFactor)
        level.steps.push_back({signal, isTerm ? Connective::Or : Connective::And});
    }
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
  simulation.kernels.conjoin(table(2 + depth),
                             {{open}, simulation.rows(step.signal).invertedIf(isTerm)}, false,
                             simulation.blocks);
  open = table(2 + depth);
  return demands;
}

// Both leaves of a pair are steps already, so only those need another look.
Formula FormulaSearch::findPair(Demands demands, unsigned depth) {
  Level &level = levels[depth], &next = levels[depth + 1];
  for (unsigned tries = 0; tries < TUNE(PAIRS, 4) && tries + 1 < level.steps.size(); ++tries) {
    std::swap(level.steps[tries], level.steps[tries + random.below(level.steps.size() - tries)]);
    const Step step = level.steps[tries];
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

Formula FormulaSearch::search(Demands demands, unsigned leaves, unsigned depth) {
  Level &level = levels[depth];
  level.survivors = divisors;
  classify(level, demands);
  if (!level.matches.empty())
    return Formula(pickFavoured(level.matches));
  if (leaves == 1 || level.steps.empty())
    return {};
  if (leaves == 2 || random.chance(TUNE(PAIRFIRST, 0.3))) {
    const Formula pair = findPair(demands, depth);
    if (pair.isValid() || leaves == 2)
      return pair;
  }

  const unsigned demanded[] = {
      simulation.kernels.countBoth({demands.zeros}, {demands.zeros}, simulation.blocks),
      simulation.kernels.countBoth({demands.ones}, {demands.ones}, simulation.blocks)};
  Step best{};
  double bestShare = 0;
  for (unsigned tries = 0; tries < TUNE(TOURNEY, 5); ++tries) {
    const Step step = random.pick(level.steps);
    const double share = rowsMet(step, demands) *
                         (isFavoured(step.signal) ? 1.0 : TUNE(UNFAV, 0.5)) /
                         demanded[step.connective == Connective::Or];
    if (share > bestShare)
      std::tie(best, bestShare) = std::pair(step, share);
  }
  if (bestShare == 0)
    return {};
  return Formula::join(best.connective, Formula(best.signal),
                       search(remainder(best, demands, depth), leaves - 1, depth + 1));
}

Formula FormulaSearch::draw(unsigned leaves, uint32_t tabooNode) {
  taboo = tabooNode;
  return search({ones(), zeros()}, std::min(leaves, kMaxLeaves), 0);
}

Formula FormulaSearch::pad(const Formula &formula) {
  const std::vector<Step> &steps = levels[0].steps;
  if (steps.empty())
    return {};
  Step step = random.pick(steps);
  for (unsigned tries = 0; tries < 3 && !network.exists(step.signal); ++tries)
    step = random.pick(steps);
  if (TUNE(PADUSE, 1) && rowsMet(step, {ones(), zeros()}) == 0)
    return {};
  return Formula::join(step.connective, formula, Formula(step.signal));
}

} // namespace gatec::cmos
