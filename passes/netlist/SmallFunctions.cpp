#include "passes/netlist/SmallFunctions.h"

#include <llvm/ADT/DenseMap.h>

#include <set>

namespace gatec {
namespace {

constexpr uint64_t kLeafTables[] = {0xAAAAAAAAAAAAAAAA, 0xCCCCCCCCCCCCCCCC, 0xF0F0F0F0F0F0F0F0,
                                    0xFF00FF00FF00FF00, 0xFFFF0000FFFF0000, 0xFFFFFFFF00000000};
constexpr unsigned kMaxGatesInCone = 48;

bool isBitGate(const Cell &cell) {
  return isGate(cell.op) || (cell.op == Op::Mux && cell.operands.size() == 3);
}

/// The gates behind a root, latest first, and the cells that they read.
struct BitCone {
  SmallVector<Value, 16> gates;
  SmallVector<Value, 6> leaves;
};

/// The deepest cone that has no more leaves than a table has variables.
BitCone deepestSmallCone(const Module &module, Value root) {
  BitCone best;
  SmallVector<Value, 16> gates;
  std::set<Value> open{root}, closed;
  while (!open.empty() && gates.size() < kMaxGatesInCone) {
    const Value value = open.extract(std::prev(open.end())).value();
    gates.push_back(value);
    for (Value operand : module[value].operands)
      (isBitGate(module[operand]) ? open : closed).insert(operand);
    if (open.size() + closed.size() <= std::size(kLeafTables)) {
      best = {gates, {open.begin(), open.end()}};
      llvm::append_range(best.leaves, closed);
    }
  }
  return best;
}

using BitTables = llvm::SmallDenseMap<Value, uint64_t, 64>;

uint64_t gateTable(const Cell &cell, const BitTables &tables) {
  uint64_t table = tables.lookup(cell.operands[0]);
  if (cell.op == Op::Mux)
    return (table & tables.lookup(cell.operands[2])) | (~table & tables.lookup(cell.operands[1]));
  for (Value operand : llvm::drop_begin(cell.operands)) {
    const uint64_t other = tables.lookup(operand);
    table = cell.op == Op::And ? table & other : cell.op == Op::Or ? table | other : table ^ other;
  }
  return cell.op == Op::Not ? ~table : table;
}

} // namespace

std::optional<SimplerBit> findSimplerBit(const Module &module, Value root) {
  if (module[root].width != 1 || !isBitGate(module[root]))
    return std::nullopt;
  const BitCone cone = deepestSmallCone(module, root);
  if (cone.gates.empty())
    return std::nullopt;
  BitTables tables;
  SmallVector<Value, 16> candidates{kNoValue};
  for (auto [leaf, table] : llvm::zip(cone.leaves, kLeafTables))
    tables[candidates.emplace_back(leaf)] = table;
  for (Value gate : llvm::reverse(cone.gates)) {
    const uint64_t table = gateTable(module[gate], tables);
    tables[candidates.emplace_back(gate)] = table;
  }
  const uint64_t wanted = tables.lookup(candidates.pop_back_val());
  for (Value candidate : candidates) {
    const uint64_t table = candidate == kNoValue ? 0 : tables.lookup(candidate);
    if (table == wanted || table == ~wanted)
      return SimplerBit{candidate, table != wanted};
  }
  return std::nullopt;
}

} // namespace gatec
