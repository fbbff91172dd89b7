#pragma once

// Combinational logic as static stages: what the mapper makes of a graph's sources() and sinks().

#include "ir/LogicGraph.h"
#include "ir/TransistorNetwork.h"

namespace gatec {

/// A series-parallel network. Nested parts are never of their parent's kind.
struct SwitchFormula {
  enum class Kind : uint8_t { Switch, Series, Parallel };
  Kind kind = Kind::Switch;
  /// What controls a Switch.
  Net gate = kGround;
  std::vector<SwitchFormula> parts;

  bool operator==(const SwitchFormula &) const = default;
};

SwitchFormula switchOn(Net gate);
/// These two merge nested parts of their own kind.
SwitchFormula inSeries(ArrayRef<SwitchFormula> parts);
SwitchFormula inParallel(ArrayRef<SwitchFormula> parts);

/// One transistor. Its source is the end nearer to its rail, which keeps the body diode off.
struct MappedSwitch {
  Net gate = kGround;
  Net drain = kGround;
  Net source = kGround;
};

/// One inverting gate.
struct MappedStage {
  Net output = kGround;
  /// The output is 0 just when this conducts. It is complete even where transistors are shared.
  /// The pull-up need not be its dual.
  SwitchFormula formula;
  /// The NMOS and PMOS transistors that this stage adds. Where stages share transistors,
  /// only one of them lists those, and the others end on its nets.
  std::vector<MappedSwitch> pullDown;
  std::vector<MappedSwitch> pullUp;
};

/// Its nets are kGround, kSupply, the sources in order, the inverses that were given, the outputs
/// of the stages in order, and then the nets inside stages.
struct MappedLogic {
  uint32_t netCount = 2;
  /// Each comes after the stages that control it.
  std::vector<MappedStage> stages;
  /// A sink may be a rail, a source, or the same net as another sink.
  std::vector<Net> sinks;
  /// The flexible sinks whose nets have the opposite value.
  std::vector<uint32_t> invertedSinks;

  static Net sourceNet(uint32_t index) { return 2 + index; }
  size_t transistorCount() const;

  /// Adds the transistors to `network`, reading `sources` and then any given inverses. Returns its
  /// net for each of ours.
  std::vector<Net> addTo(TransistorNetwork &network, ArrayRef<Net> sources) const;
  /// Adds to `graph` what the pull-down transistors compute from the same. Returns the true sinks.
  Bits addTo(LogicGraph &graph, const Bits &sources) const;
};

} // namespace gatec
