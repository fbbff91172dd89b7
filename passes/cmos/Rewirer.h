#pragma once

#include "passes/cmos/MappedLogic.h"
#include "passes/cmos/Sample.h"
#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

struct Rewiring {
  MappedLogic logic;
  /// Transistors fewer than the network has.
  int saving = 0;
};

/// Lays a network of complementary stages out, then anneals its transistors one by one. Every net
/// keeps its function, but a pull-up need not stay the dual of its pull-down, and a branch may end
/// on any point of another stage where no current can then flow between the rails.
///
/// `sample` must have no care set, since those rules hold on every row. `progress` is told the work
/// done, and answers how much of the run is over, from 0 to 1.
Rewiring rewireTransistors(StageNetwork network, Sample sample, uint64_t seed,
                           function_ref<double(uint64_t work)> progress);

} // namespace gatec::cmos
