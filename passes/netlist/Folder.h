#pragma once

#include "ir/Builder.h"

#include <llvm/ADT/DenseMap.h>

#include <array>

namespace gatec {

struct KnownBits {
  uint64_t zeros = 0;
  uint64_t ones = 0;
};

/// A builder for two-valued logic that folds constants, simplifies, and returns an existing cell
/// in place of an equal one. Its rules do not hold for x and E.
class Folder : public Builder {
public:
  explicit Folder(Module &module) : Builder(module) { zeroOfWidth.fill(kNoValue); }

  Value add(Cell cell) override;
  /// Appends a cell whose operands will be filled in later.
  Value reserve(Cell cell) { return Builder::add(std::move(cell)); }
  /// A cell like `pattern`, on other operands.
  Value remake(const Cell &pattern, ArrayRef<Value> operands);

  KnownBits known(Value value) const { return value < bits.size() ? bits[value] : KnownBits{}; }
  /// Promises that a wire, port or reserved cell is 0 outside `mask`.
  void limitTo(Value value, uint64_t mask);
  bool isZero(Value value) const { return module.constant(value) == 0U; }
  bool isAllOnes(Value value) const { return module.constant(value) == lowMask(width(value)); }

private:
  KnownBits deduce(const Cell &cell) const;
  Value findOrAppend(Cell cell, KnownBits deduced);

  // Each gives a simpler equal value, or kNoValue to keep the cell, which it may have tidied.
  Value simplify(Cell &cell);
  Value simplifySlice(const Cell &cell);
  Value simplifyConcat(Cell &cell);
  Value join(Value low, Value high);
  Value simplifyGate(Cell &cell);
  Value simplifyMux(Cell &cell);
  Value simplifyChoice(Value condition, Value ifOne, Value ifZero);
  Value simplifyEqual(Value a, Value b);
  Value simplifyArithmetic(const Cell &cell);
  Value shiftByConstant(Op op, Value a, uint64_t distance);

  bool areOpposite(Value a, Value b) const;

  std::vector<KnownBits> bits;
  llvm::DenseMap<uint64_t, Value> byHash;
  /// Resolving asks for a zero rail for almost every cell.
  std::array<Value, 65> zeroOfWidth;
};

} // namespace gatec
