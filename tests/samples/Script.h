#pragma once

#include "backends/sim/Simulator.h"

namespace gatec::test {

/// "samples/rpls/rpls.circ" in the source tree, for "rpls".
std::string samplePath(StringRef game);

/// A game's circuit in the simulator, with its ports by name.
class Game {
public:
  explicit Game(StringRef game, StringRef top = {});

  unsigned port(StringRef name) const;
  void set(StringRef name, uint64_t value) { simulator.set(port(name), {value}); }
  /// Requires that the port has no x or E.
  uint64_t get(StringRef name) const;
  /// Settles, and runs whole cycles of the clock.
  void run(uint64_t cycles = 0);

  const std::string path;
  const Design design;
  Simulator simulator;
};

/// Checks the simulator against a model step by step. It notes the steps, so that the emitted C++
/// and Verilog can then be held to the same model.
class Script {
public:
  explicit Script(StringRef game, StringRef top = {}) : game(game, top) {}

  void set(StringRef name, uint64_t value);
  void run(uint64_t cycles = 0);
  /// Holds a button, releases it, and waits for the twelve cycles that a game may take.
  void press(StringRef name, uint64_t value = 1, uint64_t heldFor = 2);
  /// What an output must be after the last run().
  void expect(StringRef name, uint64_t value);
  uint64_t cycles() const { return cyclesRun; }

  void checkCpp() const;
  void checkVerilog() const;

private:
  struct Step {
    std::map<unsigned, uint64_t> inputs;
    uint64_t cycles = 0;
    std::map<unsigned, uint64_t> outputs;
  };

  Game game;
  std::map<unsigned, uint64_t> inputs;
  std::vector<Step> steps;
  uint64_t cyclesRun = 0;
};

} // namespace gatec::test
