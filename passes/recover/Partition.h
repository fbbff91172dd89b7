#pragma once

#include "passes/recover/Conduction.h"

namespace gatec::recover {

struct Partition {
  /// A net that hangs on one resistor, such as a base, and so copies the net at its other end.
  struct Follower {
    Net net;
    Net leader;
    uint32_t resistor;
  };

  std::vector<StagePlan> stages;
  std::vector<Follower> followers;
};

/// Gives each net but the rails to one stage or follower. Stages are as small as the direction of
/// the signals allows: without that, the resistors and diodes between gates would tie a whole
/// board into one.
Partition partition(Surroundings &surroundings);

} // namespace gatec::recover
