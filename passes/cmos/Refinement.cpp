// One long run has to be lucky in every place at once. Melting one small region at a time, and
// taking back each try that ends up dearer, gives each place the best of many tries.

#include "passes/cmos/Annealer.h"

#include <cmath>

namespace gatec::cmos {
namespace {

constexpr unsigned kSmallestRegion = 4, kLargestRegion = 16;
constexpr double kWorkPerGateOfRegion = 1e5;
constexpr double kLeastRegionHeat = 0.45, kMostRegionHeat = 0.95, kRegionColdest = 0.15;
/// Edits spill over into the gates around a region, so from here on those are edited too.
constexpr double kFringeJoinsAt = 0.6;
constexpr unsigned kEditsPerTemperature = 16;

} // namespace

void Annealer::annealRegion() {
  region.draw(network, kSmallestRegion + random.below(kLargestRegion - kSmallestRegion + 1),
              random);
  const double hottest = std::lerp(kLeastRegionHeat, kMostRegionHeat, random.fraction());
  const double allowed = kWorkPerGateOfRegion * region.size();
  const uint64_t start = network.work;
  for (double done = 0; done < 1; done = (network.work - start) / allowed) {
    setTemperature(std::lerp(hottest, kRegionColdest, done));
    for (unsigned turn = 0; turn < kEditsPerTemperature; ++turn) {
      network.work += 10;
      if (const uint32_t gate = region.pick(done > kFringeJoinsAt, random); network.isLive(gate))
        edit(gate);
    }
  }
}

StageNetwork Annealer::refine(function_ref<double(uint64_t)> progress) {
  network.work = 0;
  StageNetwork before = network;
  while (!network.gates().empty() && progress(network.work) < 1) {
    network.respaceLevels();
    annealRegion();
    network.work += 300 * uint64_t{network.nodeLimit()};
    if (network.cost() <= before.cost()) {
      before = network;
      continue;
    }
    before.work = network.work;
    network = before;
    simulation.simulateAll();
    if (wholeSimulation)
      wholeSimulation->simulateAll();
  }
  return std::move(network);
}

} // namespace gatec::cmos
