#pragma once

#include "passes/cmos/Contestant.h"

namespace gatec::cmos {

/// Anneals many copies of the starts briefly, then ever fewer of the best for ever longer, refines
/// the winner, and returns it. The more gates there are for the effort, the fewer copies there are.
/// Max does all that Normal does, and then the same again for the time that is left.
Contestant holdTournament(std::vector<Contestant> starts, const MapOptions &options);

/// Spends the effort on a network that is good already, without melting it as a whole.
Contestant refineOnly(Contestant start, const MapOptions &options);

} // namespace gatec::cmos
