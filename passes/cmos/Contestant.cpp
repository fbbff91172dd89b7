#include "passes/cmos/Contestant.h"

#include "passes/cmos/Bands.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/Rewirer.h"

#include <llvm/Support/Parallel.h>

namespace gatec::cmos {
namespace {

/// With more sources than this, trying every row is no longer a quick proof.
constexpr uint32_t kMaxSourcesWithoutHistory = 24;
/// A run keeps its start, and more snapshots the further it may stray from that.
constexpr double kWorkPerGateBetweenSnapshots = 1e6, kMaxSnapshotsPerRun = 12;

} // namespace

double Stopwatch::shareOf(const Allowance &allowance, uint64_t work) const {
  if (allowance.amount < 1 || (allowance.stop && *allowance.stop))
    return 1;
  return (allowance.isTime ? nanoseconds() : work) / allowance.amount;
}

Contestant::Contestant(StageNetwork start, Sample sample, std::shared_ptr<const Sample> everyRow)
    : network(std::move(start)), sample(std::move(sample)), everyRow(std::move(everyRow)) {}

bool Contestant::keepsHistory() const { return sourceCount() > kMaxSourcesWithoutHistory; }

void Contestant::remember(const StageNetwork &present) {
  history.push_back(std::make_shared<MappedLogic>(layOutTransistors(present)));
}

void Contestant::dropRewiring() {
  if (rewired && keepsHistory())
    history.push_back(rewired);
  rewired.reset();
  rewiredSaving = 0;
}

void Contestant::anneal(const Schedule &schedule, const Allowance &allowance,
                        function_ref<void(int)> report) {
  const Stopwatch watch;
  const double wanted = std::min(allowance.amount / (1 + gates()) / kWorkPerGateBetweenSnapshots,
                                 kMaxSnapshotsPerRun);
  const bool takesSnapshots = keepsHistory();
  unsigned snapshots = 0;
  dropRewiring();
  network = Annealer(std::move(network), sample, schedule)
                .run([&](const StageNetwork &present, int bestCost) {
                  const double done = watch.shareOf(allowance, present.work);
                  report(bestCost);
                  if (takesSnapshots && done * wanted >= snapshots) {
                    remember(present);
                    ++snapshots;
                  }
                  return done;
                });
}

void Contestant::annealInBands(size_t count, const Schedule &schedule, const Allowance &allowance) {
  const Stopwatch watch;
  dropRewiring();
  remember(network);
  Random random(schedule.seed);
  Bands bands(network, count, random);
  llvm::parallelFor(0, bands.size(), [&](size_t index) {
    Sample own(bands[index].sourceCount(), 4 * bands[index].gates().size());
    auto progress = [&](const StageNetwork &present, int) {
      return watch.shareOf(allowance, present.work);
    };
    bands.offer(index, Annealer(bands[index], own, schedule).run(progress));
  });
  network = bands.joined();
}

void Contestant::refine(uint64_t seed, const Allowance &allowance) {
  const Stopwatch watch;
  if (keepsHistory() && history.empty())
    remember(network);
  dropRewiring();
  network = Annealer(std::move(network), sample, {.seed = seed}).refine([&](uint64_t work) {
    return watch.shareOf(allowance, work);
  });
}

void Contestant::rewire(uint64_t seed, const Allowance &allowance) {
  if (!everyRow)
    return;
  const Stopwatch watch;
  Rewiring result = rewireTransistors(
      network, *everyRow, seed, [&](uint64_t work) { return watch.shareOf(allowance, work); });
  if (result.saving > rewiredSaving) {
    rewiredSaving = result.saving;
    rewired = std::make_shared<MappedLogic>(std::move(result.logic));
  }
}

std::vector<Contestant::Form> Contestant::forms() const {
  std::vector<Form> all = history;
  all.push_back(rewired ? rewired : std::make_shared<MappedLogic>(layOutTransistors(network)));
  return all;
}

} // namespace gatec::cmos
