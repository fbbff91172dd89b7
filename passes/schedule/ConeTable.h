#pragma once

#include "ir/Builder.h"

namespace gatec {

/// Some bits of some values, in order of value. Together they number the rows of a table.
struct Support {
  SmallVector<std::pair<Value, uint64_t>, 2> masks;
  unsigned bitCount = 0;

  void add(Value value, uint64_t mask);
  bool contains(const Support &other) const;
  /// The row that the bits choose.
  Value buildIndex(Builder &ops) const;
};

/// The cells between a support and the roots that depend on nothing else.
class Cone {
public:
  Cone(const Module &logic, const Support &support, ArrayRef<Value> roots);

  ArrayRef<Value> cells() const { return inner; }
  /// For each root, its value in every row.
  std::vector<std::vector<uint64_t>> tabulate() const;

private:
  const Module &logic;
  const Support &support;
  ArrayRef<Value> roots;
  std::vector<Value> inner;
};

} // namespace gatec
