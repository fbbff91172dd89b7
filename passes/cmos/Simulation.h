#pragma once

#include "passes/cmos/Sample.h"
#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// Calls `visit(child, value)` with what each subtree beside the path from a selection to the root
/// must be for the selection to decide the formula.
template <typename Visit>
void forEachSideInput(const Formula &formula, Selection selection, Visit visit) {
  for (;; selection = {formula.parentOf(selection.parent), 1U << selection.parent}) {
    formula.forEachChild(selection.parent, [&](unsigned child) {
      if (!selection.has(child))
        visit(child, formula.connective(selection.parent) == Connective::And);
    });
    if (selection.parent == 0)
      return;
  }
}

/// The value of every node of a network on the rows of a sample, and for one gate, the focus, the
/// rows on which a change to it would be seen.
class Simulation {
public:
  Simulation(StageNetwork &network, const Sample &sample);

  const RowKernels kernels = RowKernels::best();
  const size_t blocks;

  const Lanes *tables() const { return values.data(); }
  Rows rows(Signal signal) const { return {&values[signal.node() * blocks], signal.inverted()}; }

  void simulateAll();
  /// Computes the nodes that the network's current edit has added, and those of `changed`.
  void simulateAdded(ArrayRef<uint32_t> changed);

  /// Follows up to `limit` gates that depend on `gate`. Whatever leaves that cone counts as seen.
  void focusOn(uint32_t gate, size_t limit);
  /// The focus, then the gates that were followed, each after those that it reads.
  ArrayRef<uint32_t> cone() const { return coneNodes; }
  /// The gates of the cone that something outside it reads.
  ArrayRef<uint32_t> coneExits() const { return exits; }
  bool isInCone(uint32_t node) const { return conePlace[node] < coneNodes.size(); }
  bool mayDependOnFocus(uint32_t node) const {
    return conePlace[node] != kOutside || network.level(network.driven(node)) > safeLevel;
  }

  /// Finds the rows on which part of the focus's formula must stay 1, and must stay 0. Says for
  /// each whether there are any.
  std::pair<bool, bool> demandsOn(const Formula &formula, Selection part, Lanes *ones,
                                  Lanes *zeros);
  /// Whether `signal` has the same table as `formula`.
  bool agrees(Signal signal, const Formula &formula);
  /// A row on which giving that table to `signal`, of the focus, would be seen.
  std::optional<size_t> findHarm(Signal signal, const Formula &formula);
  /// Gives `signal`, of the focus, the table of `formula`, and updates the cone.
  void change(Signal signal, const Formula &formula);

private:
  static constexpr uint32_t kOutside = ~0U, kQueued = ~1U;

  Lanes *table(uint32_t node) { return &values[node * blocks]; }
  Lanes *scratch(unsigned index) { return &scratchTables[index * blocks]; }
  /// Stores a subtree, or its inverse. With `flipped`, as if the focus had the other value.
  void evaluate(const Formula &formula, unsigned at, Lanes *out, bool invert, bool flipped);
  Rows operand(const Formula &formula, unsigned at, bool flipped = false);
  Rows flippedRows(Signal signal) const;
  void simulate(uint32_t gate);
  void collectCone(uint32_t gate, size_t limit);
  void addExit(uint32_t node, bool isReadOutside);
  bool findDifference(Signal signal, const Formula &formula);

  StageNetwork &network;
  const Sample &sample;
  std::vector<Lanes> values;
  std::vector<Lanes> scratchTables;

  std::vector<uint32_t> coneNodes;
  std::vector<uint32_t> exits;
  /// By node: an index into `coneNodes`, kQueued or kOutside.
  std::vector<uint32_t> conePlace;
  /// Gates that read the cone, as level and node: a heap with the lowest first.
  std::vector<uint64_t> queue;
  /// No gate up to this level depends on the focus, unless `conePlace` says so.
  uint32_t safeLevel = 0;
  /// By place in the cone: the tables if the focus were inverted.
  std::vector<Lanes> flippedValues;
  std::vector<Lanes> seen;
};

} // namespace gatec::cmos
