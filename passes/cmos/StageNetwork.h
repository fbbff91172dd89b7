#pragma once

// The network that the optimiser edits. It knows its exact cost, and can take an edit back.
//
// A node is a function and its inverse: two nets, named by its two Signals. A stage or a source
// drives one of them. The other gets an inverter for as long as something reads it.

#include "passes/cmos/Formula.h"
#include "passes/cmos/Random.h"

namespace gatec::cmos {

/// The parts that are in series between a stage's output and one rail, from the rail outwards.
/// Stages whose stacks begin alike can share those transistors: while the shared part is off, all
/// of their outputs are at the other rail, so no path or body diode joins a 1 to a 0.
struct Stack {
  static constexpr unsigned kMaxParts = 4;

  /// And for the pull-down, Or for the pull-up.
  Connective side = Connective::And;
  uint8_t size = 0;
  /// Each is a `keyOf`.
  std::array<uint64_t, kMaxParts> parts{};

  static Stack of(const Formula &formula, Connective side);
  /// Identifies a subtree, with its number of leaves in the low bits.
  static uint64_t keyOf(const Formula &formula, unsigned at);
};

/// For some nodes of one network, the signal that stands for each in another.
struct NodeMap : llvm::DenseMap<uint32_t, Signal> {
  /// Constants stand for themselves.
  Signal of(Signal signal) const { return lookup(signal.node()).invertedIf(signal.inverted()); }
};

class StageNetwork {
public:
  /// `givenInverses` lists the sources whose inverses come from outside too.
  StageNetwork(uint32_t sourceCount, const Technology &technology,
               ArrayRef<uint32_t> givenInverses);

  const Technology &technology() const { return rules; }
  int cost() const { return totalCost; }
  uint32_t sourceCount() const { return sources; }
  static Signal source(uint32_t index) { return Signal::ofNode(index + 1); }
  /// The nets that come from outside: the sources, then the inverses that are given.
  Bits givenNets() const;
  const Bits &outputs() const { return outputNets; }
  /// The outputs that may be left inverted, and whether one is.
  ArrayRef<uint32_t> flexibleOutputs() const { return flexible; }
  bool isLeftInverted(uint32_t output) const { return leftInverted[output]; }
  /// With none left inverted, so some of these nets may not exist.
  Bits trueOutputs() const;

  /// One more than the highest node ever used.
  uint32_t nodeLimit() const { return stages.size() / 2; }
  /// The nodes that stages drive, in no order, as of the last commit.
  ArrayRef<uint32_t> gates() const { return liveGates; }
  bool isGate(uint32_t node) const { return node > sources; }
  /// Whether the net is a rail or comes from outside.
  bool isGiven(Signal net) const { return exists(net) && !pullDown(net).isValid(); }
  Signal driven(uint32_t node) const { return Signal::ofNode(node, drivesInverse[node]); }
  bool exists(Signal net) const { return existing[net.code]; }
  bool isLive(uint32_t node) const { return existing[2 * node] | existing[2 * node + 1]; }
  bool isInverter(Signal net) const { return pullDown(net).size() == 1; }
  bool isOutput(Signal net) const { return outputUses[net.code] != 0; }
  /// The net is 0 just when this is 1.
  const Formula &pullDown(Signal net) const { return stages[net.code].formula; }
  /// A formula for either signal of a gate.
  Formula valueOf(Signal signal) const;
  /// The stages that read a net, once for each leaf.
  ArrayRef<Signal> readers(Signal net) const { return readerLists[net.code]; }
  /// Higher than that of everything which the stage reads, and equal in stages that share.
  uint32_t level(Signal net) const { return stages[net.code].level; }
  bool shares(Signal net) const { return stages[net.code].nextSharer != net; }
  /// The same for all stages that share with each other.
  Signal firstSharer(Signal net) const;
  const Stack &stack(Signal net) const { return stages[net.code].stack; }
  /// Every stage, inverters included, after those that it reads.
  Bits stagesInOrder() const;

  // An edit is any number of these calls, then `settle`, then `commit` or `rollBack`. After one of
  // them returns false, only `rollBack` is allowed.

  Signal addNode();
  void addOutput(Signal net);
  /// Makes `net` the inverse of `formula`. Fails if that breaks a rule or closes a loop.
  bool define(Signal net, const Formula &formula, unsigned depth = 0);
  /// Takes a stage out of its group of sharers, so that `settle` finds it one afresh.
  void unshare(Signal net);
  /// Drops unread stages and lets changed ones share. Says if the cost is then at most `limit`.
  bool settle(int limit, Random &random);
  /// The nodes that this edit has added.
  ArrayRef<uint32_t> addedNodes() const { return added; }
  /// Calls `visit` with each net whose stage this edit has changed.
  template <typename Visit>
  void forEachRewired(Visit visit) const {
    for (const auto &entry : saved)
      if (stages[entry.first.code].rewired)
        visit(entry.first);
  }
  void commit();
  void rollBack();

  void relax(int discount, bool sharing);
  int inverterDiscount = 0;
  // In Copying.cpp. Each of these is a whole edit.

  /// Copies stages, each listed after those that it reads. `copies` starts with a different node
  /// for each one that they read from elsewhere.
  void copyStages(const StageNetwork &from, ArrayRef<Signal> nets, NodeMap &copies);
  /// Copies all of `part`, reading `inputs`, and returns its true outputs.
  Bits append(const StageNetwork &part, ArrayRef<Signal> inputs);
  /// Adds the outputs, and drops the stages that they do not need.
  void finish(ArrayRef<Signal> outputs, ArrayRef<uint32_t> flexibleOutputs);

  /// Spreads the levels out, so that later edits seldom have to move any.
  void respaceLevels();
  /// Counts the steps taken, as a clock that is the same on every run.
  uint64_t work = 0;

private:
  struct Stage {
    Formula formula;
    Stack stack;
    /// Stages that share transistors form a ring.
    Signal nextSharer;
    uint32_t level = 0;
    /// Whether this edit has a copy in `saved`, and whether it has changed `formula`.
    bool isSaved = false;
    bool rewired = false;
  };
  struct Host {
    Signal net;
    Connective side;
    unsigned saving;
  };

  Stage &modify(Signal net);
  void link(Signal net);
  void unlink(Signal net);
  int costOf(const Stage &stage) const;
  void clear(Signal net);
  void ensureExists(Signal net);
  bool setFormula(Signal net, const Formula &formula);
  bool merge(Signal net, Signal into, unsigned depth);
  void setOutput(uint32_t index, Signal net);
  bool raise(Signal start, uint32_t level, Signal forbidden);
  void leaveInverted(Signal inverter);
  void dropUnread();
  void endEdit();

  void copyStack(const StageNetwork &from, Signal original, Signal copy);

  // In Sharing.cpp.
  Stack stackOn(Signal net, Connective side) const;
  unsigned sharedSaving(Signal net) const;
  void leaveSharers(Signal net);
  void findHosts(Signal net, Random &random, SmallVector<Host, 16> &hosts);
  bool reaches(Signal from, Signal to);
  void joinSharers(Signal net, Signal host);
  bool shareWith(Signal net, const Host &host);
  void share(Signal net, Random &random);
  template <typename Visit>
  void forEachSharer(Signal net, Visit visit) const {
    Signal member = net;
    do
      visit(member);
    while ((member = stages[member.code].nextSharer) != net);
  }

  Technology rules;
  uint32_t sources;
  int totalCost = 0;
  Bits outputNets;
  std::vector<uint32_t> flexible;
  std::vector<bool> leftInverted;
  // By Signal::code.
  std::vector<Stage> stages;
  std::vector<SmallVector<Signal, 4>> readerLists;
  std::vector<uint8_t> existing;
  std::vector<uint32_t> outputUses;
  std::vector<uint64_t> searchMarks;
  // By node.
  std::vector<uint8_t> drivesInverse;
  std::vector<uint32_t> gateIndex;
  std::vector<uint32_t> liveGates;
  std::vector<uint32_t> freeNodes;

  // The edit in progress.
  int committedCost = 0;
  std::vector<std::pair<Signal, Stage>> saved;
  std::vector<std::pair<uint32_t, Signal>> savedOutputs;
  std::vector<uint32_t> added;
  std::vector<uint32_t> flipped;
  std::vector<uint32_t> flippedOutputs;
  Bits maybeUnread;
  Bits unshared;

  // Scratch.
  std::vector<std::pair<Signal, uint32_t>> raised;
  Bits frontier;
  uint64_t searchMark = 0;
};

} // namespace gatec::cmos
