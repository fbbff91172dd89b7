#pragma once

// The step between logic and parts: gates and storage cells, not yet laid out.

#include "passes/cmos/MappedLogic.h"
#include "passes/discrete/Family.h"

namespace gatec::discrete {

constexpr Net kNoNet = ~Net{0};

/// With series and parallel exchanged: the pull-up that goes with a pull-down.
SwitchFormula dualOf(SwitchFormula formula);
/// The most switches on one path.
unsigned seriesLength(const SwitchFormula &formula);
/// What controls each switch, in order.
std::vector<Net> gatesOf(const SwitchFormula &formula);

struct Gate {
  enum class Kind : uint8_t {
    Stage,    ///< Gives 0 when `formula` conducts.
    Buffered, ///< Gives 1 when `formula` conducts. Only packages have these.
    Xor,      ///< Of the two switches of `formula`. Likewise.
    FlipFlop, ///< Stores whether `formula` conducts, as `control` rises.
    Latch,    ///< Follows whether `formula` conducts, while `control` is 1.
    TriState, ///< A Stage that drives only while `control` is 1.
  };
  Kind kind = Kind::Stage;
  Net output = kNoNet;
  SwitchFormula formula;
  /// Numbers the subcircuit that it belongs to.
  unsigned group = 0;
  /// A stored bit's other polarity, which comes free.
  Net inverse = kNoNet;
  /// A cell has only the controls that it needs, each in the polarity that ControlLevels gives.
  Net control = kNoNet;
  Net controlInverse = kNoNet;
  Net clear = kNoNet;
  Net set = kNoNet;
  /// The transistors of a Stage, if the mapper has laid it out.
  std::vector<MappedSwitch> pullDown;
  std::vector<MappedSwitch> pullUp;

  bool stores() const { return kind == Kind::FlipFlop || kind == Kind::Latch; }
  bool isInverter() const { return kind == Kind::Stage && formula.parts.empty(); }
  /// Each once, controls last.
  std::vector<Net> inputs() const;
  std::vector<Net> outputs() const;
};

/// The level at which each control of a family's storage cells is active.
struct ControlLevels {
  bool control = true;
  bool clear = false;
  bool set = false;

  static ControlLevels of(Family family) {
    const bool dual = hasOnlyNorGates(family);
    return {!dual, dual, dual || hasComplexGates(family)};
  }
};

struct GateNetwork {
  /// The name, nets and ports. It has no devices yet.
  TransistorNetwork shell;
  std::vector<Gate> gates;

  /// Replaces each net, in gates and ports, by what `replace` gives for it.
  void renameNets(function_ref<Net(Net)> replace);
  /// For each net, the number of the gate that drives it or holds it inside; otherwise -1.
  std::vector<int> drivers() const;
  void removeUnreadGates();
  /// Only within one subcircuit, and only for gates that are not laid out yet.
  void bypassDoubleInverters();
};

} // namespace gatec::discrete
