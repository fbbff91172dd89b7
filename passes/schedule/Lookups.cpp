#include "passes/schedule/Lookups.h"

#include "ir/Limits.h"
#include "passes/schedule/ConeTable.h"

#include <llvm/ADT/DenseMap.h>

#include <bit>

namespace gatec {
namespace {

class SmallCones {
public:
  /// Roots that one table can serve.
  struct Group {
    Support support;
    std::vector<Value> roots;
  };

  explicit SmallCones(StepFunction &function)
      : function(function), logic(function.logic), supports(logic.cells.size()) {
    std::vector<bool> isRoot(logic.cells.size());
    function.forEachRoot([&](Value root) { isRoot[root] = true; });
    for (Value value = 0; value < logic.cells.size(); ++value)
      if (!(supports[value] = findSupport(logic[value])))
        for (Value operand : logic[value].operands)
          isRoot[operand] = true;
    std::vector<Value> roots;
    for (Value value = 0; value < logic.cells.size(); ++value)
      if (isRoot[value] && supports[value] && !isTrivial(logic[value]))
        roots.push_back(value);
    llvm::stable_sort(
        roots, [&](Value a, Value b) { return supports[a]->bitCount > supports[b]->bitCount; });
    for (Value root : roots)
      groupOf(root).roots.push_back(root);
  }

  void fold() {
    for (const Group &group : groups) {
      const Cone cone(logic, group.support, group.roots);
      if (!canAfford(group, cone))
        continue;
      const std::vector<std::vector<uint64_t>> columns = cone.tabulate();
      for (auto [root, column] : llvm::zip(group.roots, columns))
        if (llvm::all_equal(column))
          replacements.emplace_back(root, ops.constant(column.front(), logic[root].width));
    }
    function.replace(replacements);
  }

  void tabulate() {
    std::vector<Cone> cones;
    std::vector<unsigned> sharers(logic.cells.size());
    for (const Group &group : groups)
      for (Value value : cones.emplace_back(logic, group.support, group.roots).cells())
        ++sharers[value];
    for (auto [group, cone] : llvm::zip(groups, cones))
      if (isWorthTable(group, cone, sharers) && canAfford(group, cone))
        addTables(group, cone.tabulate());
    function.replace(replacements);
  }

private:
  /// An opcode and a function field.
  static constexpr unsigned kMostBits = 12;

  std::optional<Support> findSupport(const Cell &cell) const {
    if (cell.op == Op::Input || cell.op == Op::MemoryRead)
      return std::nullopt;
    Support support;
    for (Value operand : cell.operands) {
      if (supports[operand])
        for (auto [value, mask] : supports[operand]->masks)
          support.add(value, mask);
      else
        support.add(operand, cell.op == Op::Slice ? lowMask(cell.width) << cell.parameter
                                                  : lowMask(logic[operand].width));
      if (support.bitCount > kMostBits)
        return std::nullopt;
    }
    return support;
  }

  /// No dearer than taking its result out of a table's word.
  bool isTrivial(const Cell &cell) const {
    return cell.operands.size() <= 3 && llvm::all_of(cell.operands, [&](Value operand) {
             const Cell &source = logic[operand];
             return !supports[operand] || source.op == Op::Constant ||
                    (source.op == Op::Slice && !supports[source.operands[0]]);
           });
  }

  Group &groupOf(Value root) {
    const Support &support = *supports[root];
    SmallVector<unsigned> &candidates = groupsByValue[support.masks.front().first];
    // A table whose index comes after the root might depend on it.
    for (unsigned index : ArrayRef<unsigned>(candidates).take_back(32))
      if (const Support &wider = groups[index].support;
          wider.masks.back().first < root && wider.contains(support))
        return groups[index];
    for (auto [value, mask] : support.masks)
      groupsByValue[value].push_back(groups.size());
    return groups.emplace_back(Group{support});
  }

  bool canAfford(const Group &group, const Cone &cone) {
    const uint64_t work = cone.cells().size() << group.support.bitCount;
    if (work > workLeft)
      return false;
    workLeft -= work;
    return true;
  }

  /// A cell that other cones need too is only partly saved.
  bool isWorthTable(const Group &group, const Cone &cone, ArrayRef<unsigned> sharers) const {
    double direct = 0;
    for (Value value : cone.cells())
      if (const size_t count = logic[value].operands.size())
        direct += std::max(count - 1.0, 1.0) / sharers[value];
    size_t lookup = 3 + 2 * group.roots.size();
    for (auto [value, mask] : group.support.masks)
      lookup += 3 * std::popcount(mask & ~(mask << 1));
    return direct > lookup;
  }

  void addTables(const Group &group, const std::vector<std::vector<uint64_t>> &columns) {
    const Value index = group.support.buildIndex(ops);
    for (size_t first = 0, end = 0; first < columns.size(); first = end) {
      unsigned width = 0;
      while (end < columns.size() && width + logic[group.roots[end]].width <= kMaxWidth)
        width += logic[group.roots[end++]].width;
      std::vector<uint64_t> table(columns[first].size());
      const Value word = function.lookUp(ops, index, {}, width);
      for (unsigned low = 0; first < end; low += logic[group.roots[first++]].width) {
        for (auto [entry, part] : llvm::zip(table, columns[first]))
          entry |= part << low;
        const Value root = group.roots[first];
        replacements.emplace_back(root, ops.slice(word, low, logic[root].width));
      }
      function.tables.back() = std::move(table);
    }
  }

  StepFunction &function;
  Module &logic;
  Builder ops{logic};
  /// Nothing for a cell that depends on too many bits, and so starts new supports.
  std::vector<std::optional<Support>> supports;
  std::vector<Group> groups;
  llvm::DenseMap<Value, SmallVector<unsigned>> groupsByValue;
  std::vector<std::pair<Value, Value>> replacements;
  /// In cell evaluations.
  uint64_t workLeft = 6'000'000;
};

} // namespace

void foldSmallCones(StepFunction &function) { SmallCones(function).fold(); }
void tabulateSmallCones(StepFunction &function) { SmallCones(function).tabulate(); }

} // namespace gatec
