#pragma once

#include "passes/cmos/Map.h"
#include "passes/discrete/GateNetwork.h"
#include "passes/discrete/Reachable.h"

namespace gatec::discrete {

/// A signal that a piece has to put on a net.
struct Demand {
  Signal signal;
  Net net = kNoNet;
  /// Where its value matters.
  Signal care = Signal::constant(true);
  /// Whether an inverter at the end costs nothing, as a cell will absorb it.
  bool isFlexible = false;
};

/// Builds the gates of one piece after another.
class PieceMapper {
public:
  /// `sourceNets` has, by Signal::code, each polarity of a source that exists without a gate.
  PieceMapper(const LogicGraph &graph, std::vector<Net> sourceNets, const StateList &listed,
              GateNetwork &network);

  void build(ArrayRef<Demand> demands, unsigned group, MapOptions options);
  /// Joins the net of each demand to the net that meets it.
  void finish();

private:
  Net existingNet(Signal signal) const;
  Net netFor(Signal signal);
  Net addStage(SwitchFormula formula);
  void keepStructure(const Bits &roots, const Technology &technology);
  void addWideAnd(uint32_t node, Bits operands, const Technology &technology);
  std::pair<Net, bool> addAndStage(ArrayRef<Signal> operands, const Technology &technology);
  void optimise(ArrayRef<Demand> demands, MapOptions options);
  const MappedLogic &mapOnce(const LogicGraph &logic, const MapOptions &options);
  std::vector<Net> import(const MappedLogic &mapped, const Bits &inputs);

  const LogicGraph &graph;
  const std::vector<Net> sourceNets;
  const StateList &listed;
  const std::vector<bool> sensitive;
  GateNetwork &network;
  unsigned group = 0;
  /// The signals that this piece has built so far, by Signal::code.
  llvm::DenseMap<uint32_t, Net> built;
  /// Codes past the graph's own name the parts of a gate that is too wide.
  uint32_t spareNode;
  llvm::DenseMap<Net, Net> joinedTo;
  /// Copies of a subcircuit are mapped once, and so come out alike.
  std::map<Bits, MappedLogic> mappedShapes;
};

} // namespace gatec::discrete
