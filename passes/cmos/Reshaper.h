#pragma once

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

Signal randomLeaf(const Formula &formula, Random &random);
/// The position of a child of the AND or OR at `at`.
unsigned randomChild(const Formula &formula, unsigned at, Random &random);
/// A random subtree of a formula, or a random set of siblings, or all of it.
Selection randomSelection(const Formula &formula, Random &random);

/// A formula for `a` XOR `b` that Reshaper::build can make without inverters.
Formula cheapParity(const StageNetwork &network, Signal a, Signal b, Random &random);

/// Random edits that move the borders between stages and the inverters among them, but change no
/// node's function unless they say so. Each leaves the network's edit open, and says whether it may
/// be settled.
class Reshaper {
public:
  Reshaper(StageNetwork &network, Random &random) : network(network), random(random) {}

  /// Applies De Morgan's laws, so that the gate drives its other net.
  bool invert(uint32_t gate);
  /// Pulls one of the gate's inputs into it, and often into that input's other readers.
  bool absorbInput(uint32_t gate);
  /// Makes part of the gate a stage of its own, and uses that in other stages with the same part.
  bool splitOff(uint32_t gate);
  /// Moves an input from one stage to another of a wide AND or OR that ends in the gate. The nodes
  /// that it lists get new functions.
  bool regroup(uint32_t gate, SmallVector<uint32_t, 8> &changed);
  /// Makes `signal` equal to `formula`, with as many stages as the rules and polarities call for.
  bool build(Signal signal, Formula formula, unsigned depth = 0);
  /// A formula for `pivot` XOR `other`, which becomes a stage unless it is a leaf.
  Formula addParity(Signal pivot, const Formula &other);

private:
  bool needsInverter(Signal leaf, uint32_t gate) const;
  /// How many more inverters a formula in `gate` needs than its complement.
  int inverterExcess(const Formula &formula, uint32_t gate, unsigned at = 0) const;
  std::optional<Signal> addStage(const Formula &formula, bool complemented, unsigned depth);
  bool gatherInverters(Formula &formula, uint32_t gate, unsigned depth);
  bool invertLoneInputs(uint32_t gate, unsigned depth);
  bool reusePair(const Formula &pair, Signal value);

  // In Regrouping.cpp.
  /// An AND or OR in the formula of a stage.
  struct TreePlace {
    Signal net;
    unsigned at;
  };
  bool continuesTree(const Formula &formula, unsigned at, Connective connective) const;
  TreePlace descendTree(TreePlace place, SmallVector<uint32_t, 8> &passed);

  StageNetwork &network;
  Random &random;
};

} // namespace gatec::cmos
