#pragma once

// The transistors of a network one by one, for edits that no formula can express. It keeps the
// rules of shape: the limit on series, and that stages which are joined through their channels
// never control each other. What conducts when is the caller's concern.

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// Either a net of the StageNetwork, with the constants as the rails, or a point inside a stage.
using Joint = Signal;

/// One transistor. Its source is the end nearer to its rail.
struct Switch {
  /// And for NMOS, Or for PMOS.
  Connective side;
  Signal gate;
  Joint drain;
  Joint source;

  bool operator==(const Switch &) const = default;
};

inline Joint railOf(Connective side) { return Signal::constant(side == Connective::Or); }

class SwitchGraph {
public:
  explicit SwitchGraph(const StageNetwork &network);

  int count() const { return total; }
  bool isInner(Joint joint) const { return joint.code >= firstInner; }
  /// Whether a transistor may use the net as its gate.
  bool isDriven(Signal net) const { return network->isGiven(net) || isStage(net); }
  bool isStage(Signal net) const { return !below(net, Connective::And).empty(); }
  /// The transistors that lead from a joint towards the rail, and those that lead to it.
  ArrayRef<Switch> below(Joint joint, Connective side) const {
    return joints[joint.code].below[size_t(side)];
  }
  ArrayRef<Switch> above(Joint joint, Connective side) const {
    return joints[joint.code].above[size_t(side)];
  }
  /// The most transistors in series below or above a joint, or `most` + 1 if that is over `most`.
  unsigned height(Joint joint, Connective side, unsigned most) const;
  unsigned depth(Joint joint, Connective side) const;

  // An edit is any number of these calls, then `commit` or `rollBack`.

  Joint addJoint();
  /// Prepares for a transistor between two joints. Fails, changing nothing, if one controls the
  /// other.
  bool align(Joint a, Joint b);
  /// After a failure, only `rollBack` is allowed.
  bool add(const Switch &part);
  void remove(Switch part);
  /// Removes what nothing stands on any more and, on request, the stages that nothing reads.
  void dropUnused(bool withStages);
  void commit();
  void rollBack();

  /// Spreads the levels out, so that later edits seldom have to move any.
  void respaceLevels();
  /// The joints that have transistors below them, lowest level first.
  Bits jointsInOrder() const;

  /// Counts the steps taken, as StageNetwork::work does.
  uint64_t work = 0;

private:
  struct Links {
    std::array<SmallVector<Switch, 2>, 2> below;
    /// Not kept for the rails.
    std::array<SmallVector<Switch, 2>, 2> above;
    /// The drain of each transistor that this stage controls.
    SmallVector<Joint, 4> controlled;
    /// Higher than that of every gate below it, and equal at both ends of a channel.
    uint32_t level = 0;
  };

  void link(const Switch &part);
  void unlink(const Switch &part);
  bool isUsed(Joint joint) const;
  bool raise(Joint start, uint32_t level, Joint forbidden);
  void restoreLevels(size_t kept);
  template <typename Visit>
  void forEachNeighbour(Joint joint, Visit visit) const {
    for (const Connective side : {Connective::And, Connective::Or}) {
      for (const Switch &part : below(joint, side))
        if (!part.source.isConstant())
          visit(part.source);
      for (const Switch &part : above(joint, side))
        visit(part.drain);
    }
  }

  const StageNetwork *network;
  uint32_t firstInner;
  std::vector<Links> joints;
  Bits freeJoints;
  int total = 0;

  // The edit in progress.
  struct Step {
    Switch part;
    bool wasAdded;
  };
  std::vector<Step> steps;
  std::vector<std::pair<Joint, uint32_t>> oldLevels;
  Bits addedJoints;
  Bits droppedJoints;

  std::vector<std::pair<Joint, uint32_t>> raised;
};

} // namespace gatec::cmos
