#pragma once

#include "driver/Equivalence.h"
#include "driver/PortLogic.h"

namespace gatec {

/// Two designs over one list of shared inputs, with their outputs paired.
class DesignPair {
public:
  DesignPair(const PartialDesign &first, const PartialDesign &second,
             const EquivalenceOptions &options);

  static constexpr int kResting = -1;
  struct Side {
    explicit Side(const PartialDesign &source, const PortLogic *known = nullptr);

    const Design &design;
    std::vector<Port> ports;
    PortLogic logic;
    /// By port and bit, the number of the shared input that drives it, or kResting.
    std::vector<std::vector<int>> drivers;
    /// The value, undefined and floating rails of each paired output bit.
    Bits compared;

    /// Its input bits, given the shared ones.
    Bits inputsFrom(const Bits &shared) const;
    Word wordFrom(const std::vector<bool> &shared, unsigned port) const;
  };
  Side sides[2];
  /// The first design's last input comes first, so that they count as a truth table does.
  unsigned inputCount = 0;
  /// The shared input that the clocks follow.
  std::optional<unsigned> clock;
  std::vector<std::pair<PortBit, PortBit>> outputs;
  std::vector<Note> notes;

  /// For each pair of outputs, whether it differs and that matters, given copies of `compared`.
  Bits addDifferences(LogicGraph &target, const Bits &shared, const Bits &first,
                      const Bits &second) const;
  /// Whether the designs are the same cell for cell, and paired port for port.
  bool areIdentical() const;

private:
  void checkMatch(const PortMatch &match);
  void shareInputs(const PortMatch &match);
  void addCareSets(const PartialDesign &first, const PartialDesign &second);

  const EquivalenceOptions &options;
  /// Over the shared inputs, with a signal for each pair of outputs.
  LogicGraph careLogic;
  Bits matters;
};

} // namespace gatec
