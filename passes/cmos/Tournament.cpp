#include "passes/cmos/Tournament.h"

#include "passes/cmos/Annealer.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/Tune.h"

#include <llvm/Support/Parallel.h>

#include <chrono>
#include <mutex>

namespace gatec::cmos {
namespace {

// Work is counted in steps of about a nanosecond.
constexpr double kSecond = 1e9;
/// The shortest run that tells a good structure from a bad one.
#define kHeatWorkPerGate TUNE(HEAT, 2e6)
constexpr size_t kMaxContestants = 64;
/// Each round keeps one in this many.
#define kCull size_t(TUNE(CULL, 3))

/// With more sources than this, trying every row is no longer a quick proof.
constexpr uint32_t kMaxSourcesWithoutHistory = 24;
constexpr unsigned kSnapshotsPerRun = 12;

double workFor(double gates, const MapOptions &options) {
  if (TUNE(WORK, 0))
    return TUNE(WORK, 0) * kSecond;
  if (options.effort == Effort::Quick)
    return std::min(TUNE(Q0, 2e6) + TUNE(Q1, 5e4) * gates, 2 * kSecond);
  const double most = std::clamp(5e6 * gates, 8 * kSecond, 20 * kSecond);
  return options.workShare * std::min(1e6 * gates * gates, most);
}

class Tournament {
public:
  Tournament(std::vector<Contestant> starts, const MapOptions &options)
      : options(options), field(std::move(starts)) {
    rank();
    const double gates = field.front().network.gates().size();
    if (options.effort == Effort::Max) {
      threads = llvm::parallel::strategy.compute_thread_count();
      budget = options.seconds * kSecond * threads;
    } else {
      budget = workFor(gates, options);
    }
    planRounds(gates);
  }

  Contestant run() {
    for (round = 0; round < roundSizes.size() && !isStopped(); ++round) {
      std::vector<Contestant> next;
      const size_t parents = std::min(field.size(), round == 0 ? field.size() : roundSizes[round]);
      for (size_t index = 0; index < roundSizes[round]; ++index)
        next.push_back(field[index % parents]);
      // Starting the thread pool takes longer than a quick run.
      if (next.size() == 1)
        anneal(next.front(), 0);
      else
        llvm::parallelForEachN(0, next.size(), [&](size_t index) { anneal(next[index], index); });
      field = std::move(next);
      rank();
    }
    return std::move(field.front());
  }

private:
  using Clock = std::chrono::steady_clock;

  void rank() {
    std::stable_sort(field.begin(), field.end(), [](const Contestant &a, const Contestant &b) {
      return a.network.cost() < b.network.cost();
    });
  }

  /// The rounds share the budget equally.
  void planRounds(double gates) {
    roundSizes = {threads};
    if (options.effort == Effort::Quick)
      return;
    for (size_t size = kCull * threads; size <= kMaxContestants; size *= kCull)
      if (budget / (roundSizes.size() + 1) / size >= kHeatWorkPerGate * gates)
        roundSizes.insert(roundSizes.begin(), size);
  }

  bool isStopped() const { return options.stop && *options.stop; }
  double elapsed() const { return std::chrono::nanoseconds(Clock::now() - began).count(); }

  Schedule scheduleFor(size_t index) const {
    const uint64_t seed = round * kMaxContestants + index + 1000 * TUNE(SEED, 0);
    if (options.effort == Effort::Quick)
      return {TUNE(QHOT, 0.35), TUNE(QCOLD, 0.1), seed};
    // Some circuits must melt before they improve, and others never recover from it.
    const double spread = roundSizes[round] == 1 ? 0.5 : Random(seed).below(1000) / 1000.0;
    const double hottest = round == 0 ? TUNE(HOT, 0.8) : TUNE(REHOT, 0.55);
    return {hottest * std::lerp(1 - TUNE(VARY, 0.3), 1 + TUNE(VARY, 0.3), spread), TUNE(COLD, 0.12),
            seed};
  }

  void report(int cost) {
    const std::scoped_lock lock(reporting);
    if (options.progress && cost < reportedCost)
      options.progress(reportedCost = cost);
  }

  void anneal(Contestant &contestant, size_t index) {
    const double allowed = budget / roundSizes.size() / roundSizes[round], start = elapsed();
    const double roundEnd = budget / threads * (round + 1) / roundSizes.size();
    const bool keepsHistory = options.effort != Effort::Quick &&
                              contestant.network.sourceCount() > kMaxSourcesWithoutHistory;
    unsigned snapshots = 0;
    auto progress = [&](const StageNetwork &network, int bestCost) {
      double done = network.work / allowed;
      if (options.effort == Effort::Max) {
        done = (elapsed() - start) / std::clamp(roundEnd - start, 1.0, std::max(allowed, 1.0));
        report(bestCost);
      }
      if (keepsHistory && done * kSnapshotsPerRun >= snapshots) {
        contestant.history.push_back(std::make_shared<MappedLogic>(layOutTransistors(network)));
        ++snapshots;
      }
      return isStopped() ? 1 : done;
    };
    contestant.network =
        Annealer(std::move(contestant.network), contestant.sample, scheduleFor(index))
            .run(progress);
    if (TUNE(V, 0) > 1)
      fprintf(stderr, "round %zu #%zu hot %.2f: %d\n", round, index, scheduleFor(index).hottest,
              contestant.network.cost());
  }

  const MapOptions &options;
  const Clock::time_point began = Clock::now();
  std::vector<Contestant> field;
  size_t threads = 1;
  /// Work or, for Max, nanoseconds summed over the threads.
  double budget = 0;
  std::vector<size_t> roundSizes;
  size_t round = 0;
  std::mutex reporting;
  int reportedCost = INT_MAX;
};

} // namespace

Contestant holdTournament(std::vector<Contestant> starts, const MapOptions &options) {
  return Tournament(std::move(starts), options).run();
}

} // namespace gatec::cmos
