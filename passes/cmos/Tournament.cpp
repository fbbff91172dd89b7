#include "passes/cmos/Tournament.h"

#include "passes/cmos/Annealer.h"
#include "passes/cmos/Layout.h"

#include <llvm/Support/Parallel.h>

#include <chrono>
#include <cmath>
#include <mutex>

namespace gatec::cmos {
namespace {

// Work is counted in steps of one to two nanoseconds.
constexpr double kBillion = 1e9;
/// Times the gates squared: a shorter run says little about a structure, and is better spent on a
/// longer one.
constexpr double kLeastWorkInHeat = 2e5;
constexpr size_t kMaxContestants = 64;
/// Each round keeps one in this many.
constexpr size_t kCull = 3;

/// Functions of so few sources have few structures to choose from, and need less work.
constexpr uint32_t kFewSources = 6;

constexpr double kColdest = 0.12;

/// With more sources than this, trying every row is no longer a quick proof.
constexpr uint32_t kMaxSourcesWithoutHistory = 24;
/// A run keeps its start, and more snapshots the further it may stray from that.
constexpr double kWorkPerGateBetweenSnapshots = 1e6, kMaxSnapshotsPerRun = 12;

double workFor(const StageNetwork &start, const MapOptions &options) {
  const double gates = start.gates().size();
  if (options.effort == Effort::Quick)
    return std::min(2e6 + 4e4 * gates, kBillion);
  const double most = std::clamp(5e6 * gates, 6.5 * kBillion, 11 * kBillion);
  const double perPairOfGates = start.sourceCount() <= kFewSources ? 2e6 : 6e6;
  return options.workShare * std::min(perPairOfGates * gates * gates, most);
}

/// The less time each gate gets, the less disorder the run can clear up again. A large network
/// never finds its long-range structure a second time.
double hottestFor(double workPerGate, double gates) {
  const double most = std::clamp(600 / gates, 0.35, 0.85);
  return std::clamp(0.3 + 0.2 * std::log10(workPerGate / 1e5), 0.3, most);
}

class Tournament {
public:
  Tournament(std::vector<Contestant> starts, const MapOptions &options)
      : options(options), field(std::move(starts)) {
    rank();
    const double gates = field.front().network.gates().size();
    if (options.effort == Effort::Max) {
      threads = llvm::parallel::strategy.compute_thread_count();
      budget = options.seconds * kBillion * threads;
    } else {
      budget = workFor(field.front().network, options);
    }
    planRounds(gates);
  }

  Contestant run() {
    for (round = 0; round < roundSizes.size() && !isStopped(); ++round) {
      std::vector<Contestant> next;
      const size_t parents = std::min(field.size(), round == 0 ? field.size() : roundSizes[round]);
      for (size_t index = 0; index < roundSizes[round]; ++index)
        next.push_back(field[index % parents]);
      annealAll(next);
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
      if (budget / (roundSizes.size() + 1) / size >= kLeastWorkInHeat * gates * gates)
        roundSizes.insert(roundSizes.begin(), size);
  }

  bool isStopped() const { return options.stop && *options.stop; }
  double elapsed() const { return std::chrono::nanoseconds(Clock::now() - began).count(); }

  Schedule scheduleFor(size_t index, double hottest) const {
    // Some circuits must melt before they improve, and others never recover from it.
    constexpr double kHeatFactors[] = {1, 0.75, 1.25};
    const double factor = kHeatFactors[index % std::size(kHeatFactors)] * (round == 0 ? 1 : 0.85);
    return {factor * hottest, kColdest, round * kMaxContestants + index};
  }

  void report(int cost) {
    const std::scoped_lock lock(reporting);
    if (options.progress && cost < reportedCost)
      options.progress(reportedCost = cost);
  }

  void annealAll(std::vector<Contestant> &contestants) {
    // Runs against the clock must not outnumber the threads.
    const size_t lanes = options.effort == Effort::Max ? threads : contestants.size();
    auto runLane = [&](size_t lane) {
      for (size_t index = lane; index < contestants.size(); index += lanes)
        anneal(contestants[index], index);
    };
    // Starting the thread pool takes longer than a quick run.
    if (lanes == 1)
      runLane(0);
    else
      llvm::parallelFor(0, lanes, runLane);
  }

  void anneal(Contestant &contestant, size_t index) {
    const double allowed = std::max(1.0, budget / roundSizes.size() / roundSizes[round]);
    const double start = elapsed();
    const double roundEnd = budget / threads * (round + 1) / roundSizes.size();
    const double gates = 1 + contestant.network.gates().size(), workPerGate = allowed / gates;
    const Schedule schedule = scheduleFor(index, hottestFor(workPerGate, gates));
    const bool keepsHistory = contestant.network.sourceCount() > kMaxSourcesWithoutHistory;
    const double wanted = std::min(workPerGate / kWorkPerGateBetweenSnapshots, kMaxSnapshotsPerRun);
    unsigned snapshots = 0;
    auto progress = [&](const StageNetwork &network, int bestCost) {
      double done = network.work / allowed;
      if (options.effort == Effort::Max) {
        done = (elapsed() - start) / std::clamp(roundEnd - start, 1.0, allowed);
        report(bestCost);
      }
      if (keepsHistory && done * wanted >= snapshots) {
        contestant.history.push_back(std::make_shared<MappedLogic>(layOutTransistors(network)));
        ++snapshots;
      }
      return isStopped() ? 1 : done;
    };
    contestant.network =
        Annealer(std::move(contestant.network), contestant.sample, schedule).run(progress);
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
