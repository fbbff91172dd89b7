#include "passes/cmos/Annealer.h"

#include <cmath>

namespace gatec::cmos {
namespace {

constexpr double kResynthesisChance = 0.3;
constexpr size_t kTurnsPerGate = 3;
constexpr uint64_t kWorkBetweenChecks = 100'000;
/// Keeps the jobs that visit the whole network to a small share of the time.
constexpr uint64_t kWorkBetweenRespacingsPerNode = 5'000, kWorkBetweenCopiesPerNode = 500;

} // namespace

Annealer::Annealer(StageNetwork start, Sample &sample, const Schedule &schedule)
    : network(std::move(start)), sample(sample), schedule(schedule), random(schedule.seed),
      simulation(network, sample), reshaper(network, random),
      divisorFinder(network, simulation, random), search(network, simulation, random),
      prover(network, simulation, sample.isComplete() ? nullptr : sample.careGraph()) {
  if (sample.everyRow())
    wholeSimulation.emplace(network, *sample.everyRow());
}

int Annealer::drawLimit() {
  int limit = network.cost();
  while (random.chance(leniency))
    ++limit;
  return limit;
}

void Annealer::commit(ArrayRef<uint32_t> changed) {
  simulation.simulateAdded(changed);
  if (wholeSimulation)
    wholeSimulation->simulateAdded(changed);
  region.follow(network);
  network.commit();
}

void Annealer::edit(uint32_t gate) {
  if (random.chance(kResynthesisChance))
    resynthesise(gate);
  else
    reshape(gate);
}

void Annealer::setTemperature(double temperature) {
  const Technology &technology = network.technology();
  leniency = std::exp(-1 / ((technology.inputCost + technology.stageCost / 2.0) * temperature));
}

void Annealer::reshape(uint32_t gate) {
  network.work += 60;
  const int limit = drawLimit();
  bool valid = true;
  SmallVector<uint32_t, 8> changed;
  const unsigned kind = random.below(14);
  if (kind < 3)
    valid = reshaper.invert(gate);
  else if (kind < 6)
    valid = reshaper.absorbInput(gate);
  else if (kind < 9)
    valid = reshaper.splitOff(gate);
  else if (kind < 10)
    network.unshare(network.driven(gate).invertedIf(random.chance(0.3)));
  else
    valid = reshaper.regroup(gate, changed);
  if (valid && network.settle(limit, random))
    commit(changed);
  else
    network.rollBack();
}

void Annealer::shareAll() {
  for (const Signal net : network.stagesInOrder())
    if (!network.shares(net)) {
      network.unshare(net);
      network.settle(network.cost(), random);
      network.commit();
    }
}

StageNetwork Annealer::run(function_ref<double(const StageNetwork &, int)> progress) {
  network.work = 0;
  network.respaceLevels();
  shareAll();
  StageNetwork best = network;
  uint64_t nextCheck = 0, nextRespacing = 0, nextCopy = 0;
  for (size_t turn = 0; !network.gates().empty(); ++turn) {
    if (network.work >= nextCheck) {
      const double done = progress(network, best.cost());
      if (done >= 1)
        break;
      setTemperature(
          std::lerp(schedule.hottest, schedule.coldest, schedule.lingers ? done * done : done));
      nextCheck = network.work + kWorkBetweenChecks;
    }
    if (network.work >= nextRespacing) {
      network.respaceLevels();
      nextRespacing = network.work + kWorkBetweenRespacingsPerNode * network.nodeLimit();
    }
    // Going round the gates in order keeps a large network in the cache.
    edit(network.gates()[turn / kTurnsPerGate % network.gates().size()]);
    if (network.cost() < best.cost() && network.work >= nextCopy) {
      best = network;
      nextCopy = network.work + kWorkBetweenCopiesPerNode * network.nodeLimit();
    }
  }
  return network.cost() <= best.cost() ? std::move(network) : std::move(best);
}

} // namespace gatec::cmos
