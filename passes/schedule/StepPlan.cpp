// Each cell sinks into the innermost arm that holds all of its uses. An arm is then worth a branch
// if enough has sunk into it.

#include "passes/schedule/StepPlan.h"

#include "ir/Builder.h"

#include <llvm/ADT/MapVector.h>

namespace gatec {
namespace {

class BlockPlanner {
public:
  explicit BlockPlanner(StepPlan &plan)
      : plan(plan), logic(plan.function.logic), homes(logic.cells.size(), kNowhere) {}

  void run() {
    placeRoots();
    for (Value value = logic.cells.size(); value-- > 0;)
      if (homes[value] != kNowhere && !StepPlan::isUsedInPlace(logic[value]))
        placeOperands(value);
    keepWorthwhileRegions();
    for (Value value = 0; value < logic.cells.size(); ++value)
      if (homes[value] != kNowhere && !StepPlan::isUsedInPlace(logic[value]))
        plan.blocks[regions[homes[value]].block].push_back(value);
  }

private:
  using RegionId = uint32_t;
  static constexpr RegionId kNowhere = ~RegionId{0};
  /// Deeper nesting would slow both this search and a C++ compiler.
  static constexpr unsigned kDeepest = 24;
  /// In simple instructions: what a branch must be able to save.
  static constexpr uint64_t kBranchCost = 6;

  struct Region {
    RegionId parent = 0;
    unsigned depth = 0;
    uint64_t cost = 0;
    bool kept = false;
    StepPlan::BlockId block = 0;
  };

  static unsigned costOf(const Cell &cell) {
    if (cell.op == Op::Div || cell.op == Op::Rem)
      return 16;
    return cell.op == Op::MemoryRead || cell.op == Op::Mul
               ? 3
               : std::max<unsigned>(cell.operands.size() - 1, 1);
  }

  RegionId addRegion(RegionId parent) {
    regions.push_back({parent, regions[parent].depth + 1});
    return regions.size() - 1;
  }

  void use(Value value, RegionId region) {
    ++plan.uses[value];
    RegionId &home = homes[value];
    if (home == kNowhere)
      home = region;
    while (home != region) {
      RegionId &deeper = regions[home].depth > regions[region].depth ? home : region;
      deeper = regions[deeper].parent;
    }
  }

  void placeRoots() {
    use(plan.function.gaveUp, 0);
    for (const Commit &commit : plan.function.commits) {
      use(commit.condition, 0);
      RegionId region = 0;
      if (!logic.constant(commit.condition)) {
        RegionId &shared = conditions[commit.condition];
        region = shared = shared ? shared : addRegion(0);
      }
      for (Value operand : {commit.data, commit.address, commit.mask})
        if (operand != kNoValue)
          use(operand, region);
    }
  }

  void placeOperands(Value value) {
    const Cell &cell = logic[value];
    const RegionId home = homes[value];
    regions[home].cost += costOf(cell);
    if (cell.op != Op::Mux || (regions[home].depth >= kDeepest && cell.operands.size() <= 5)) {
      for (Value operand : cell.operands)
        use(operand, home);
      return;
    }
    use(cell.operands[0], home);
    llvm::SmallDenseMap<Value, RegionId> byArm;
    std::vector<RegionId> &own = arms[value];
    for (Value arm : llvm::drop_begin(cell.operands)) {
      RegionId &region = byArm[arm];
      own.push_back(region = region ? region : addRegion(home));
      use(arm, regions[home].depth < kDeepest ? region : home);
    }
  }

  void keepWorthwhileRegions() {
    for (RegionId region = regions.size(); region-- > 1;)
      regions[regions[region].parent].cost += regions[region].cost;
    for (const auto &[condition, region] : conditions)
      regions[region].kept = regions[region].cost >= kBranchCost;
    for (const auto &[mux, own] : arms) {
      uint64_t saving = 0;
      for (RegionId region : own)
        saving += regions[region].cost;
      for (RegionId region : own)
        regions[region].kept = saving >= kBranchCost || own.size() > 4;
    }

    plan.blocks.resize(1);
    for (Region &region : llvm::drop_begin(regions)) {
      region.block = region.kept ? plan.blocks.size() : regions[region.parent].block;
      plan.blocks.resize(plan.blocks.size() + region.kept);
    }
    for (const auto &[condition, region] : conditions)
      if (regions[region].kept)
        plan.conditional.emplace_back(condition, regions[region].block);
    for (const auto &[mux, own] : arms)
      for (RegionId region : own)
        if (regions[region].kept)
          plan.branches[mux].push_back(regions[region].block);
  }

  StepPlan &plan;
  const Module &logic;
  std::vector<Region> regions{1};
  std::vector<RegionId> homes;
  llvm::MapVector<Value, RegionId> conditions;
  llvm::MapVector<Value, std::vector<RegionId>> arms;
};

/// Commits to slots never meet, so they may be put together by condition. Memories keep their
/// order.
void groupCommits(std::vector<Commit> &commits) {
  llvm::stable_sort(commits, [](const Commit &a, const Commit &b) {
    auto key = [](const Commit &commit) {
      return commit.kind <= Commit::Kind::SlotAt ? commit.condition : kNoValue;
    };
    return key(a) < key(b);
  });
}

/// A slot read in place might see what an earlier commit stored.
void copySlotsThatCommitsRead(StepFunction &function) {
  Builder ops(function.logic);
  llvm::DenseMap<Value, Value> copies;
  function.forEachRoot([&](Value &root) {
    if (const Cell &cell = function.logic[root]; cell.op != Op::Input || !cell.operands.empty())
      return;
    Value &copy = copies[root];
    root = copy = copy ? copy : ops.named(root, "");
  });
}

} // namespace

StepPlan::StepPlan(StepFunction source) : function(std::move(source)) {
  copySlotsThatCommitsRead(function);
  groupCommits(function.commits);
  uses.resize(function.logic.cells.size());
  BlockPlanner(*this).run();
}

std::vector<ArrayRef<Commit>> StepPlan::commitRuns() const {
  std::vector<ArrayRef<Commit>> runs;
  for (ArrayRef<Commit> rest = function.commits; !rest.empty();) {
    runs.push_back(rest.take_while(
        [&](const Commit &commit) { return commit.condition == rest.front().condition; }));
    rest = rest.drop_front(runs.back().size());
  }
  return runs;
}

} // namespace gatec
