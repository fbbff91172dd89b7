#pragma once

#include "backends/sim/Simulator.h"

#include <random>

namespace gatec::verilog {

/// A seeded random stimulus that starts at rest and changes one input at a time, as a person does.
class InputWalk {
public:
  explicit InputWalk(ArrayRef<Port> ports);

  /// By port. Only the inputs mean anything.
  std::vector<Word> values;
  uint64_t ticks = 0;
  /// The input ports, but for the clock.
  std::vector<unsigned> inputs;

  void advance();
  /// Any value, but often a small one, as an address in range is, or 0, 1 or all ones.
  uint64_t someValue(unsigned width);
  /// Sets the inputs, settles and ticks. Returns false if the circuit oscillates.
  bool applyTo(Simulator &simulator) const;

private:
  ArrayRef<Port> ports;
  std::vector<unsigned> moving;
  bool clocked = false;
  unsigned steps = 0;
  std::mt19937_64 random;
};

} // namespace gatec::verilog
