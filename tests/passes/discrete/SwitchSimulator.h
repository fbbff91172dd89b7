#pragma once

#include "passes/discrete/Circuit.h"

namespace gatec::test::building {

/// Runs transistors as switches with body diodes. Every group of joined channels takes one time
/// step, and every net starts at a random level.
class SwitchSimulator {
public:
  SwitchSimulator(const discrete::Circuit &circuit, unsigned seed);

  void set(unsigned port, uint64_t value);
  /// A bit that nothing drives is x.
  Word get(unsigned port) const;
  /// Returns what is wrong once all is still: a short, a floating gate, or no rest at all.
  std::string settle();

private:
  enum Reach : uint8_t { Low = 1, High = 2 };
  void solve(const Stage &stage);
  bool step();

  TransistorNetwork network;
  std::vector<Stage> stages;
  std::vector<bool> levels;
  std::vector<bool> pulledUp;
  std::vector<bool> isInput;
  /// Which rails each net reaches through transistors that are on.
  std::vector<uint8_t> reach;
  bool shorted = false;
};

} // namespace gatec::test::building
