#pragma once

#include "passes/cmos/Map.h"
#include "passes/cmos/Sample.h"
#include "passes/cmos/StageNetwork.h"

#include <memory>

namespace gatec::cmos {

struct Contestant {
  StageNetwork network;
  Sample sample;
  /// Forms that a wide network has passed through, oldest first. They are the stepping stones of a
  /// proof that is too hard to make in one go.
  std::vector<std::shared_ptr<const MappedLogic>> history;
};

/// Anneals many copies of the starts briefly, then ever fewer of the best for ever longer, and
/// returns the winner. The more gates there are for the effort, the fewer copies there are.
Contestant holdTournament(std::vector<Contestant> starts, const MapOptions &options);

} // namespace gatec::cmos
