#include "passes/schedule/ConeTable.h"

#include "ir/portable/EventNode.h"

#include <llvm/ADT/DenseSet.h>

#include <bit>

namespace gatec {

unsigned Support::bitCount() const {
  unsigned count = 0;
  for (auto [value, mask] : masks)
    count += std::popcount(mask);
  return count;
}

void Support::add(Value value, uint64_t mask) {
  auto *at = llvm::partition_point(masks, [&](auto entry) { return entry.first < value; });
  if (at == masks.end() || at->first != value)
    at = masks.insert(at, {value, 0});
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

std::vector<std::vector<uint64_t>> Cone::tabulate() const {
  llvm::DenseMap<Value, uint32_t> local;
  std::vector<EventNode> nodes;
  std::vector<std::pair<uint32_t, uint64_t>> rowBits;
  for (auto [value, mask] : support.masks) {
    for (; mask; mask &= mask - 1)
      rowBits.emplace_back(nodes.size(), mask & -mask);
    local[value] = nodes.size();
    nodes.push_back({Op::Input, logic[value].width});
  }
  std::vector<SmallVector<uint32_t, 4>> operands(inner.size());
  for (auto [value, own] : llvm::zip(inner, operands)) {
    const Cell &cell = logic[value];
    for (Value operand : cell.operands)
      own.push_back(local[operand]);
    local[value] = nodes.size();
    nodes.push_back(
        {cell.op, cell.width, {}, static_cast<uint32_t>(own.size()), own.data(), cell.parameter});
  }

  // In Gray-code order one bit changes a row, so only the cells that see that bit are run again.
  std::vector<std::vector<uint32_t>> affected(rowBits.size() + 1);
  std::vector<uint32_t> seenBits(nodes.size());
  for (uint32_t index = support.masks.size(); index < nodes.size(); ++index) {
    const EventNode &node = nodes[index];
    const uint64_t read =
        node.op == Op::Slice ? lowMask(node.width) << node.parameter : ~uint64_t{0};
    for (uint32_t operand : ArrayRef<uint32_t>(node.operands, node.operandCount)) {
      seenBits[index] |= seenBits[operand];
      for (unsigned bit = 0; bit < rowBits.size(); ++bit)
        seenBits[index] |= (rowBits[bit].first == operand && rowBits[bit].second & read) << bit;
    }
    for (unsigned bit = 0; bit <= rowBits.size(); ++bit)
      if (bit == rowBits.size() || seenBits[index] >> bit & 1)
        affected[bit].push_back(index);
  }

  const uint32_t rows = 1U << rowBits.size();
  std::vector<uint32_t> shown;
  for (Value root : roots)
    shown.push_back(local[root]);
  std::vector<std::vector<uint64_t>> columns(roots.size(), std::vector<uint64_t>(rows));
  std::vector<Word> values(nodes.size());
  for (uint32_t step = 0; step < rows; ++step) {
    const unsigned flipped = std::countr_zero(step | rows);
    if (step)
      values[rowBits[flipped].first].value ^= rowBits[flipped].second;
    for (uint32_t index : affected[flipped])
      values[index] = evaluate(nodes[index], nodes.data(), values.data());
    for (auto [column, node] : llvm::zip(columns, shown))
      column[step ^ step >> 1] = values[node].value;
  }
  return columns;
}

} // namespace gatec
