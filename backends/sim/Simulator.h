#pragma once

#include "ir/Netlist.h"

namespace gatec {

enum class Schedule {
  /// Event-driven at first, then native code once the run is long enough to repay compiling it.
  Automatic,
  EventDriven,
  /// Native code from the first step after power-up, wherever it is exact.
  Native,
};

struct SimulatorOptions {
  Schedule schedule = Schedule::Automatic;
  /// Keep every net, for net(). This rules out native code.
  bool watchNets = false;
};

/// Runs any design, bit for bit as Logisim does. Ports are numbered as in the top module.
class Simulator {
public:
  explicit Simulator(Design design, const SimulatorOptions &options = {});
  ~Simulator();

  ArrayRef<Port> ports() const;

  /// Returns to the state before power-up, with every input at rest.
  void reset();
  /// Takes effect at the next settle(). What is set before the first holds from power-up.
  void set(unsigned port, Word value);
  Word get(unsigned port) const;
  /// These two return false if the circuit oscillates. A tick is half a period of the clock.
  bool settle();
  bool tick(uint64_t count = 1);
  /// After a false result, names the parts that kept changing.
  Diagnostic oscillation() const;

  /// The flattened design, and with `watchNets` the value of any of its cells.
  const Module &flatModule() const;
  Word net(Value value) const;
  /// How many steps so far were not run as native code.
  uint64_t eventSteps() const;

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace gatec
