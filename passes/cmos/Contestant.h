#pragma once

#include "passes/cmos/Annealer.h"
#include "passes/cmos/Map.h"

#include <chrono>
#include <memory>

namespace gatec::cmos {

/// How long a run lasts.
struct Allowance {
  /// Steps of work, which take one to two nanoseconds, or nanoseconds on the clock.
  double amount = 0;
  bool isTime = false;
  const std::atomic<bool> *stop = nullptr;

  Allowance operator*(double share) const { return {amount * share, isTime, stop}; }
};

class Stopwatch {
public:
  double nanoseconds() const { return std::chrono::nanoseconds(Clock::now() - began).count(); }
  /// How much of an allowance that began with the watch is gone, from 0 to 1 and beyond.
  double shareOf(const Allowance &allowance, uint64_t work) const;

private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point began = Clock::now();
};

/// One line of search: a network, and the transistors that it stands for.
class Contestant {
public:
  using Form = std::shared_ptr<const MappedLogic>;

  /// `everyRow` is a sample without a care set. Without it, transistors are never rewired.
  Contestant(StageNetwork start, Sample sample, std::shared_ptr<const Sample> everyRow);

  const StageNetwork &stages() const { return network; }
  int cost() const { return network.cost() - rewiredSaving; }
  double gates() const { return network.gates().size(); }
  bool listsItsRows() const { return sample.isComplete() || sample.everyRow(); }
  uint32_t sourceCount() const { return network.sourceCount(); }

  /// `report` is told the lowest cost so far, now and then.
  void anneal(const Schedule &schedule, const Allowance &allowance, function_ref<void(int)> report);
  /// Cuts the network into `count` parts, and anneals each on a thread of its own.
  void annealInBands(size_t count, const Schedule &schedule, const Allowance &allowance);
  void refine(uint64_t seed, const Allowance &allowance);
  void rewire(uint64_t seed, const Allowance &allowance);

  /// The present transistors last, after forms that a wide network has passed through. Those are
  /// the stepping stones of a proof that is too hard to make in one go.
  std::vector<Form> forms() const;

private:
  bool keepsHistory() const;
  void remember(const StageNetwork &present);
  void dropRewiring();

  StageNetwork network;
  Sample sample;
  std::shared_ptr<const Sample> everyRow;
  std::vector<Form> history;
  /// The network's transistors, if rewiring has made them fewer.
  Form rewired;
  int rewiredSaving = 0;
};

} // namespace gatec::cmos
