#pragma once

#include "passes/cmos/ListedRows.h"
#include "passes/cmos/MappedLogic.h"
#include "passes/cmos/Technology.h"

#include <atomic>
#include <functional>

namespace gatec {

/// Quick and Normal do a fixed amount of work, so their results are the same on every run.
enum class Effort : uint8_t { Quick, Normal, Max };

struct MapOptions {
  Effort effort = Effort::Normal;
  /// How long Max runs, on all cores. From 20 seconds up it begins with all the work of Normal,
  /// however long a busy machine takes over that, and so is never worse.
  double seconds = 60;
  Technology technology;
  /// The rows that matter, in the form that compareLogic takes: one output bit for all sinks, or
  /// one for each. The stages are static and free of shorts on the other rows too.
  const LogicGraph *care = nullptr;
  /// More rows that do not matter, for a set that is too intricate to be part of `care`. On those
  /// rows, a sink still has its value wherever the other sources alone force it, gate by gate.
  const ListedRows *listed = nullptr;
  /// The sources whose inverses exist already, in rising order. They cost nothing, and nothing
  /// stands on them: current through a storage cell's own node could flip it.
  std::vector<uint32_t> givenInverses;
  /// The sinks that may come out inverted, such as the data of a cell that has both outputs.
  std::vector<uint32_t> flexibleSinks;
  /// Scales the work of Normal, for a caller that maps many pieces or wants only an estimate.
  double workShare = 1;
  /// Likewise for `seconds`.
  double timeShare = 1;
  /// Called by Max, on one thread at a time, with the lowest cost so far.
  std::function<void(unsigned cost)> progress;
  /// Once this is set, the search ends early with its best result.
  const std::atomic<bool> *stop = nullptr;
};

/// Builds the logic between `graph`'s sources() and sinks() at the lowest cost that it can find,
/// and proves the result equal to `graph` on the rows that matter.
MappedLogic mapToStages(const LogicGraph &graph, const MapOptions &options = {});

} // namespace gatec
