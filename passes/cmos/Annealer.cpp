#include "passes/cmos/Annealer.h"

#include "passes/cmos/Tune.h"

#include <cmath>

namespace gatec::cmos {
uint64_t stats[32];

Annealer::Annealer(StageNetwork start, Sample &sample, const Schedule &schedule)
    : network(std::move(start)), sample(sample), schedule(schedule), random(schedule.seed),
      simulation(network, sample), reshaper(network, random), search(network, simulation, random),
      prover(network, simulation, sample.isComplete() ? nullptr : sample.careGraph()) {
  network.setSharing(schedule.sharing);
}

int Annealer::drawLimit() {
  int limit = network.cost();
  while (random.chance(leniency))
    ++limit;
  return limit;
}

void Annealer::commit() {
  simulation.simulateAdded();
  network.commit();
}

void Annealer::reshape(uint32_t gate) {
  network.work += 60;
  const int limit = drawLimit();
  bool valid = true;
  const unsigned kind = random.below(10);
  if (kind < 3)
    valid = reshaper.invert(gate);
  else if (kind < 6)
    valid = reshaper.absorbInput(gate);
  else if (kind < 9)
    valid = reshaper.splitOff(gate);
  else
    network.unshare(network.driven(gate).invertedIf(random.chance(0.3)));
  ++stats[kind / 3 * 2];
  if (valid && network.settle(limit, random))
    commit(), ++stats[kind / 3 * 2 + 1];
  else
    network.rollBack();
}

StageNetwork Annealer::run() {
  const Technology &technology = network.technology();
  const double unit = technology.inputCost + technology.stageCost / 2.0;
  StageNetwork best = network;
  network.work = 0;
  uint64_t nextPause = 0, nextCopy = 0;
  while (network.work < schedule.work && !network.gates().empty()) {
    const uint64_t size = network.gates().size();
    if (network.work >= nextPause) {
      if (schedule.keepGoing && !schedule.keepGoing(best.cost()))
        break;
      const double progress = double(network.work) / schedule.work;
      leniency = std::exp(-1 / (unit * std::lerp(schedule.hottest, schedule.coldest, progress)));
      network.respaceLevels();
      nextPause = network.work + std::max(size * 2000, std::min(size * 20000, schedule.work / 64));
    }
    const uint32_t gate = random.pick(network.gates());
    if (random.chance(TUNE(RESYN, 0.15)))
      resynthesise(gate);
    else
      reshape(gate);
    if (network.cost() < best.cost() && network.work >= nextCopy) {
      best = network;
      nextCopy = network.work + network.nodeLimit() * 1000;
    }
  }
  return network.cost() <= best.cost() ? std::move(network) : std::move(best);
}

} // namespace gatec::cmos
