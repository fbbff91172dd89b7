#pragma once

#include "passes/cmos/Contestant.h"

namespace gatec::cmos {

/// Proves transistors equal to the logic that they were made for.
class ResultProver {
public:
  /// `care` is null, or has the sources of `graph`.
  ResultProver(const LogicGraph &graph, const LogicGraph *care, ArrayRef<uint32_t> givenInverses)
      : graph(graph), care(care), givenInverses(givenInverses) {}

  /// The last of `forms` if it can be proved, else the smallest that can, or null. Each is compared
  /// with the latest one proved, and when that is too hard, one halfway between goes first.
  Contestant::Form bestProved(ArrayRef<Contestant::Form> forms) const;
  /// What the NMOS transistors of a form compute.
  LogicGraph logicOf(const MappedLogic &form) const;

private:
  bool areEqual(const LogicGraph &a, const LogicGraph &b, uint64_t effort) const;

  const LogicGraph &graph;
  const LogicGraph *care;
  ArrayRef<uint32_t> givenInverses;
};

} // namespace gatec::cmos
