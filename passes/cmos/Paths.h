#pragma once

// When current can flow through one side of a SwitchGraph. Both sides are treated alike: a net is
// *pulled* when it is at the rail of the side, and a transistor is *on* when its gate is at the
// other. A *leak* runs from a net that is not pulled to one that is, or to the rail: down through
// transistors that are on, and up through any body diode.

#include "passes/cmos/Conditions.h"
#include "passes/cmos/SwitchGraph.h"

namespace gatec::cmos {

class Paths {
public:
  Paths(const SwitchGraph &graph, Conditions &conditions) : graph(graph), conditions(conditions) {}

  Connective side = Connective::And;

  Signal isPulled(Signal net) const { return net.invertedIf(side == Connective::And); }
  /// It is its own inverse, so it also gives the gate that is on when a signal is 1.
  Signal isOn(Signal gate) const { return ~isPulled(gate); }

  Signal reachesRail(Joint joint);
  /// Where a stage lacks a path to the rail, and one from `joint` would give it one.
  Signal unmetAt(Joint joint);
  /// Where a leak could get as far as `joint`, and where one could run on from there to its end.
  Signal leaksInto(Joint joint) { return leak(joint, false); }
  Signal leaksOnFrom(Joint joint) { return leak(joint, true); }

private:
  Signal conductsBelow(Joint joint);
  Signal leak(Joint joint, bool onwards);

  const SwitchGraph &graph;
  Conditions &conditions;
  /// The joints that the leak in hand has passed.
  Bits passed;
};

} // namespace gatec::cmos
