#pragma once

#include "passes/cmos/ListedRows.h"

namespace gatec::cmos {

/// The part of a graph that reads only sources whose rows are listed. However wide the whole is,
/// the core can be optimised on tables of those rows.
class ListedCore {
public:
  ListedCore(const LogicGraph &graph, const ListedRows &listed);

  /// Its sources are the listed ones, and its sinks are the nodes of it that the rest reads.
  LogicGraph logic;
  /// For each of those sinks, the listed rows on which it can matter. They may all change at once
  /// elsewhere, whatever the other sources are.
  LogicGraph care;

  /// Copies the rest of the graph into `target`, reading `coreSinks`. Returns the graph's sinks.
  Bits addRest(LogicGraph &target, const Bits &sources, const Bits &coreSinks) const;

private:
  void findBorder();
  Bits addForcedSignals(const Bits &word);
  void findCare();

  const LogicGraph &graph;
  const ListedRows &listed;
  // By node.
  std::vector<uint32_t> readers;
  std::vector<bool> isInside;
  /// The AND nodes inside that are read from outside.
  Bits border;
};

} // namespace gatec::cmos
