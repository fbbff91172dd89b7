#include "passes/schedule/ConeTable.h"

#include "ir/portable/Arithmetic.h"

#include <llvm/ADT/DenseSet.h>

#include <array>
#include <bit>

namespace gatec {

void Support::add(Value value, uint64_t mask) {
  auto *at = llvm::partition_point(masks, [&](auto entry) { return entry.first < value; });
  if (at == masks.end() || at->first != value)
    at = masks.insert(at, {value, 0});
  for (uint64_t added = mask & ~at->second; added; added &= added - 1)
    ++bitCount;
  at->second |= mask;
}

bool Support::contains(const Support &other) const {
  return llvm::all_of(other.masks, [&](auto wanted) {
    return llvm::any_of(masks, [&](auto own) {
      return own.first == wanted.first && !(wanted.second & ~own.second);
    });
  });
}

Value Support::buildIndex(Builder &ops) const {
  SmallVector<Value, 8> pieces;
  for (auto [value, mask] : masks)
    while (mask) {
      const unsigned low = std::countr_zero(mask);
      const unsigned count = std::countr_one(mask >> low);
      pieces.push_back(ops.slice(value, low, count));
      mask &= ~lowMask(low + count);
    }
  return ops.concat(pieces);
}

Cone::Cone(const Module &logic, const Support &support, ArrayRef<Value> roots)
    : logic(logic), support(support), roots(roots) {
  llvm::DenseSet<Value> seen;
  for (auto [value, mask] : support.masks)
    seen.insert(value);
  for (SmallVector<Value> work(roots.begin(), roots.end()); !work.empty();)
    if (const Value value = work.pop_back_val(); seen.insert(value).second) {
      inner.push_back(value);
      work.append(logic[value].operands);
    }
  llvm::sort(inner);
}

namespace {

/// A cell's value in a run of rows. Working on many rows at once lets the compiler use SIMD.
constexpr size_t kRowsInRun = 64;
using RowRun = std::array<uint64_t, kRowsInRun>;

template <typename Function>
void forEachRow(RowRun &result, Function function) {
  RowRun made;
  for (size_t row = 0; row < kRowsInRun; ++row)
    made[row] = function(row);
  result = made;
}

void joinOperands(const Module &logic, const Cell &cell, ArrayRef<const RowRun *> in, RowRun &out) {
  out = *in[0];
  for (unsigned index = 1, low = 0; index < in.size(); ++index) {
    const RowRun &next = *in[index];
    low += cell.op == Op::Concat ? logic[cell.operands[index - 1]].width : 0;
    if (cell.op == Op::And)
      forEachRow(out, [&](size_t row) { return out[row] & next[row]; });
    else if (cell.op == Op::Xor)
      forEachRow(out, [&](size_t row) { return out[row] ^ next[row]; });
    else
      forEachRow(out, [&](size_t row) { return out[row] | next[row] << low; });
  }
}

void computeRun(const Module &logic, const Cell &cell, ArrayRef<const RowRun *> in, RowRun &out) {
  if (cell.op == Op::Constant)
    return out.fill(cell.parameter);
  const RowRun &a = *in[0];
  const unsigned width = logic[cell.operands[0]].width;
  const uint64_t mask = lowMask(cell.width);
  if (isArithmetic(cell.op))
    forEachRow(out,
               [&](size_t row) { return calculate(cell.op, a[row], (*in[1])[row], width) & mask; });
  else if (cell.op == Op::Slice)
    forEachRow(out, [&](size_t row) { return a[row] >> cell.parameter & mask; });
  else if (cell.op == Op::SignExtend)
    forEachRow(out, [&](size_t row) { return toSigned(a[row], width) & mask; });
  else if (cell.op == Op::Not)
    forEachRow(out, [&](size_t row) { return a[row] ^ mask; });
  else if (cell.op == Op::Mux)
    forEachRow(out, [&](size_t row) { return (*in[1 + a[row]])[row]; });
  else
    joinOperands(logic, cell, in, out);
}

/// Deals the low bits of `bits` out to the places that `mask` marks, and drops them from `bits`.
uint64_t dealBits(uint64_t &bits, uint64_t mask) {
  uint64_t dealt = 0;
  for (; mask; mask &= mask - 1, bits >>= 1)
    dealt |= mask & -mask & -(bits & 1);
  return dealt;
}

} // namespace

std::vector<std::vector<uint64_t>> Cone::tabulate() const {
  std::vector<RowRun> runs(support.masks.size() + inner.size());
  llvm::DenseMap<Value, RowRun *> runOf;
  RowRun *spare = runs.data();
  for (auto [value, mask] : support.masks)
    runOf[value] = spare++;
  std::vector<SmallVector<const RowRun *, 4>> operands(inner.size());
  for (auto [value, own] : llvm::zip(inner, operands)) {
    for (Value operand : logic[value].operands)
      own.push_back(runOf[operand]);
    runOf[value] = spare++;
  }

  const size_t rows = size_t{1} << support.bitCount;
  std::vector<std::vector<uint64_t>> columns(roots.size());
  for (size_t first = 0; first < rows; first += kRowsInRun) {
    for (size_t row = 0; row < kRowsInRun; ++row) {
      uint64_t bits = first + row;
      for (auto [run, part] : llvm::zip(runs, support.masks))
        run[row] = dealBits(bits, part.second);
    }
    for (size_t index = 0; index < inner.size(); ++index)
      computeRun(logic, logic[inner[index]], operands[index], runs[support.masks.size() + index]);
    for (auto [column, root] : llvm::zip(columns, roots))
      llvm::append_range(column, ArrayRef<uint64_t>(*runOf[root]).take_front(rows));
  }
  return columns;
}

} // namespace gatec
