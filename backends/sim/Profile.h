#pragma once

#include "backends/sim/EventProgram.h"
#include "passes/schedule/TimedStep.h"

#include <llvm/ADT/DenseSet.h>

namespace gatec {

/// What a circuit has been seen to do. Compiled steps expect more of the same, and check it.
struct Profile {
  /// The node of each firing, and its time and step in one number.
  llvm::DenseSet<std::pair<uint32_t, uint32_t>> firings;
  /// As findSteadyCircuit() takes it.
  std::vector<bool> surprising;
  std::vector<NetHistory> histories;
  uint64_t ticks = 0, tickWork = 0;

  std::set<Firing> firingsIn(const SteadyCircuit &circuit, const Module &flat) const;
};

/// A machine that takes notes while it runs by events.
class ProfilingMachine : public Machine {
public:
  explicit ProfilingMachine(const EventProgram &program);

  /// Starts to look for quiet nets afresh, as a circuit's first moments are unlike the rest.
  void endWarmUp() { engine.forgetChanges(); }
  /// Brings the profile up to date. Returns whether it has changed since the last call.
  bool refreshProfile();
  const Profile &profile() const { return notes; }
  /// In node evaluations. A step in which nothing happens costs a few.
  uint64_t work() const { return engine.work() + (4 + spec().portCount / 8) * eventSteps(); }

protected:
  void afterEvents(bool wasTick) override;
  void afterHandover() override;

  const EventProgram &program;

private:
  void lookForSurprises();

  Profile notes;
  std::vector<EventEngine::Change> log;
  /// The delays and latches that have not yet been surprising.
  std::vector<Value> suspects;
  bool hasNews = true;
  uint64_t looks = 0, nextLook = 0, workBefore = 0;
};

} // namespace gatec
