#include "passes/cmos/Tournament.h"

#include <llvm/Support/Parallel.h>

#include <cmath>
#include <mutex>

namespace gatec::cmos {
namespace {

constexpr double kBillion = 1e9;
/// Times the gates squared: a shorter run says little about a structure, and is better spent on a
/// longer one.
constexpr double kLeastWorkInHeat = 2e5;
constexpr size_t kMaxContestants = 64;
/// Each round keeps one in this many.
constexpr size_t kCull = 3;

/// Functions of so few sources have few structures to choose from, and need less work.
constexpr uint32_t kFewSources = 6;
/// What even a slow machine gets done.
constexpr double kWorkPerSecond = 0.55 * kBillion;

constexpr double kMostGatesMeltedWhole = 1000, kFewestGatesInBand = 250;
constexpr unsigned kPassesInBands = 2;

constexpr double kColdest = 0.12;
constexpr uint64_t kQuickSeed = 0;

/// The share of the effort that refines the winner, and the work of each round of that, over the
/// gates squared.
constexpr double kFinishingShare = 0.15, kWorkToFinish = 4e4;
constexpr double kRewiringShareOfHeat = 0.06, kRewiringShareOfFinish = 0.4;

double quickWorkFor(const Contestant &start) {
  return std::min(2e6 + 4e4 * start.gates(), kBillion);
}

double normalWorkFor(const Contestant &start, const MapOptions &options) {
  const double gates = start.gates();
  const double most = std::clamp(5e6 * gates, 7 * kBillion, 11 * kBillion);
  const double perPairOfGates = start.sourceCount() <= kFewSources ? 2e6 : 6e6;
  const double inTime = options.effort == Effort::Max ? options.seconds * kWorkPerSecond : most;
  return options.workShare * std::min({perPairOfGates * gates * gates, most, inTime});
}

/// The less time each gate gets, the less disorder the run can clear up again. A large network
/// never finds its long-range structure a second time.
double hottestFor(double work, double gates) {
  const double most = std::clamp(600 / (1 + gates), 0.35, 0.85);
  return std::clamp(0.3 + 0.2 * std::log10(work / (1 + gates) / 1e5), 0.3, most);
}

/// How many contestants each round has. The rounds share the budget equally.
std::vector<size_t> planRounds(double budget, double gates, size_t threads) {
  std::vector<size_t> sizes{threads};
  for (size_t size = kCull * threads; size <= kMaxContestants; size *= kCull)
    if (budget / (sizes.size() + 1) / size >= kLeastWorkInHeat * gates * gates)
      sizes.insert(sizes.begin(), size);
  return sizes;
}

void rank(std::vector<Contestant> &field) {
  llvm::stable_sort(field,
                    [](const Contestant &a, const Contestant &b) { return a.cost() < b.cost(); });
}

class Tournament {
public:
  explicit Tournament(const MapOptions &options) : options(options) {}

  Contestant run(std::vector<Contestant> starts) {
    rank(starts);
    if (options.effort == Effort::Quick) {
      annealQuickly(starts.front());
      return std::move(starts.front());
    }
    const double gates = starts.front().gates(), work = normalWorkFor(starts.front(), options);
    for (Contestant &start : starts)
      annealQuickly(start);
    rank(starts);
    champion = starts.front();
    compete(starts, gates, {work, false, options.stop});
    if (options.effort == Effort::Max) {
      starts.insert(starts.begin(), {*champion, *champion});
      compete(starts, gates, startClock());
    }
    return std::move(*champion);
  }

  Contestant refine(Contestant start) {
    champion = std::move(start);
    if (options.effort != Effort::Quick)
      finish({normalWorkFor(*champion, options), false, options.stop});
    if (options.effort == Effort::Max)
      finish(startClock());
    return std::move(*champion);
  }

private:
  /// The time that is left, which is spent on all threads.
  Allowance startClock() {
    threads = llvm::parallel::strategy.compute_thread_count();
    return {options.seconds * options.timeShare * kBillion - watch.nanoseconds(), true,
            options.stop};
  }

  void report(int cost) {
    if (!options.progress)
      return;
    const std::scoped_lock lock(reporting);
    if (cost < reportedCost)
      options.progress(reportedCost = cost);
  }

  void anneal(Contestant &contestant, double heatFactor, uint64_t seed,
              const Allowance &allowance) {
    const double hottest = heatFactor * hottestFor(allowance.amount, contestant.gates());
    // On tables, heat finds new structure. Under SAT it mostly makes disorder, which takes time to
    // clear.
    const bool lingers = contestant.listsItsRows() && seed != kQuickSeed;
    contestant.anneal({hottest, kColdest, seed, lingers}, allowance,
                      [&](int cost) { report(cost); });
  }

  void annealQuickly(Contestant &contestant) {
    anneal(contestant, 1, kQuickSeed, {quickWorkFor(contestant), false, options.stop});
  }

  void crown(const Contestant &challenger) {
    if (challenger.cost() <= champion->cost())
      champion = challenger;
    report(champion->cost());
  }

  /// Gives each contestant its part of `allowance`, then ranks them and looks for a new champion.
  void playRound(std::vector<Contestant> &field, const Allowance &allowance,
                 function_ref<void(Contestant &, size_t, uint64_t seed, const Allowance &)> play) {
    // Runs against the clock must not outnumber the threads.
    const size_t lanes = allowance.isTime ? threads : field.size();
    const Allowance each = allowance * (double(threads) / field.size());
    auto runLane = [&](size_t lane) {
      for (size_t index = lane; index < field.size(); index += lanes)
        play(field[index], index, nextSeed + index, each);
    };
    if (lanes == 1)
      runLane(0);
    else
      llvm::parallelFor(0, lanes, runLane);
    nextSeed += field.size();
    rank(field);
    crown(field.front());
  }

  void playHeats(std::vector<Contestant> field, double gates, const Allowance &allowance) {
    // Some circuits must melt before they improve, and others never recover from it.
    static constexpr double kHeatFactors[] = {1, 0.75, 1.25};
    const std::vector<size_t> sizes = planRounds(allowance.amount * threads, gates, threads);
    for (size_t round = 0; round < sizes.size(); ++round) {
      std::vector<Contestant> next;
      for (size_t index = 0; index < sizes[round]; ++index)
        next.push_back(field[index % field.size()]);
      const double rewiring = next.size() > 1 ? kRewiringShareOfHeat : 0;
      playRound(next, allowance * (1.0 / sizes.size()),
                [&](Contestant &contestant, size_t index, uint64_t seed, const Allowance &own) {
                  const double heat = kHeatFactors[index % std::size(kHeatFactors)];
                  anneal(contestant, heat * (round == 0 ? 1 : 0.85), seed, own * (1 - rewiring));
                  if (rewiring > 0)
                    contestant.rewire(seed, own * rewiring);
                });
      field = std::move(next);
    }
  }

  /// A network too large to converge gains more from more work on each gate than from more tries.
  void playInBands(const Allowance &allowance) {
    const double gates = champion->gates();
    const size_t bands = std::min<size_t>(threads, gates / kFewestGatesInBand);
    // Each pass has other borders.
    for (unsigned pass = 0; pass < kPassesInBands; ++pass) {
      const Allowance own = allowance * (1.0 / kPassesInBands);
      Contestant next = *champion;
      next.annealInBands(bands, {hottestFor(own.amount * bands, gates), kColdest, nextSeed++}, own);
      crown(next);
    }
  }

  /// Each thread works on regions of its own choice, and all go on from the best result.
  void finish(const Allowance &allowance) {
    if (allowance.amount <= 0)
      return;
    const double gates = champion->gates();
    const double rounds =
        std::clamp(std::floor(allowance.amount / (1 + kWorkToFinish * gates * gates)), 1.0,
                   double{kMaxContestants});
    for (unsigned round = 0; round < rounds; ++round) {
      std::vector<Contestant> field(threads, *champion);
      playRound(field, allowance * (1 / rounds),
                [](Contestant &contestant, size_t, uint64_t seed, const Allowance &own) {
                  contestant.refine(seed, own * (1 - kRewiringShareOfFinish));
                  contestant.rewire(seed, own * kRewiringShareOfFinish);
                });
    }
  }

  void compete(const std::vector<Contestant> &starts, double gates, const Allowance &allowance) {
    if (allowance.amount <= 0)
      return;
    if (threads > 1 && champion->gates() > kMostGatesMeltedWhole)
      playInBands(allowance * (1 - kFinishingShare));
    else
      playHeats(starts, gates, allowance * (1 - kFinishingShare));
    finish(allowance * kFinishingShare);
  }

  const MapOptions &options;
  const Stopwatch watch;
  /// The runs that go on side by side against the clock. Counted work does not depend on it.
  size_t threads = 1;
  std::optional<Contestant> champion;
  uint64_t nextSeed = kQuickSeed + 1;
  std::mutex reporting;
  int reportedCost = INT_MAX;
};

} // namespace

Contestant holdTournament(std::vector<Contestant> starts, const MapOptions &options) {
  return Tournament(options).run(std::move(starts));
}

Contestant refineOnly(Contestant start, const MapOptions &options) {
  return Tournament(options).refine(std::move(start));
}

} // namespace gatec::cmos
