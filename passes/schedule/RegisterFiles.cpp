#include "passes/schedule/RegisterFiles.h"

#include "passes/netlist/Folder.h"
#include "passes/schedule/ConeTable.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/MapVector.h>

namespace gatec {
namespace {

constexpr unsigned kFewestRegisters = 4;

class RegisterFileFinder {
public:
  RegisterFileFinder(StepFunction &function, unsigned spareSlot)
      : function(function), logic(function.logic), spareSlot(spareSlot),
        indexWidth(llvm::Log2_32(spareSlot + 1) + 1) {}

  void run() {
    const Value end = logic.cells.size();
    for (Commit &commit : function.commits)
      if (commit.kind == Commit::Kind::Slot)
        tighten(commit);
    indexWrites();
    function.replace(indexReads(end));
  }

private:
  /// Whether `condition` can be 1 only if `term` is.
  bool implies(Value condition, Value term, unsigned depth = 4) const {
    return condition == term || (depth && logic[condition].op == Op::And &&
                                 llvm::any_of(logic[condition].operands, [&](Value operand) {
                                   return implies(operand, term, depth - 1);
                                 }));
  }

  /// Moves choices out of a commit's data: keeping the old value is just not committing.
  void tighten(Commit &commit) {
    auto isOld = [&](Value value) {
      return logic[value].op == Op::Input && logic[value].operands.empty() &&
             logic[value].parameter == commit.target;
    };
    while (logic[commit.data].op == Op::Mux && logic[commit.data].operands.size() == 3) {
      const SmallVector<Value, 4> in = logic[commit.data].operands;
      if (isOld(in[1]) || isOld(in[2]))
        commit.condition = ops.bitAnd({commit.condition, isOld(in[1]) ? in[0] : ops.bitNot(in[0])});
      else if (!implies(commit.condition, in[0]))
        break;
      commit.data = !isOld(in[1]) && isOld(in[2]) ? in[1] : in[2];
    }
    if (isOld(commit.data))
      commit.condition = ops.zeros(1);
  }

  /// The signals that nearly all of the conditions share: a decoder's address and enables.
  std::optional<Support> findDecoderInputs(ArrayRef<Value> conditions) const {
    constexpr unsigned kMostBits = 10;
    std::map<Value, llvm::BitVector> frontier;
    for (unsigned index = 0; index < conditions.size(); ++index)
      frontier.try_emplace(conditions[index], conditions.size()).first->second.set(index);
    Support support;
    for (size_t visits = 0; !frontier.empty(); ++visits) {
      const auto reached = frontier.extract(std::prev(frontier.end()));
      const Cell &cell = logic[reached.key()];
      if (cell.op == Op::Constant)
        continue;
      if (cell.op == Op::Input || cell.op == Op::MemoryRead ||
          4 * reached.mapped().count() > 3 * conditions.size())
        support.add(reached.key(), lowMask(cell.width));
      else
        for (Value operand : cell.operands)
          frontier.try_emplace(operand, conditions.size()).first->second |= reached.mapped();
      if (support.bitCount > kMostBits || visits > 32 * conditions.size())
        return std::nullopt;
    }
    return support;
  }

  void indexWrite(ArrayRef<Commit *> commits, std::vector<Commit> &indexed) {
    std::vector<Value> conditions;
    for (const Commit *commit : commits)
      conditions.push_back(commit->condition);
    const std::optional<Support> support = findDecoderInputs(conditions);
    if (!support || support->masks.empty())
      return;
    const std::vector<std::vector<uint64_t>> columns = Cone(logic, *support, conditions).tabulate();
    const unsigned nowhere = spareSlot + 1;
    std::vector<uint64_t> targets(columns.front().size(), nowhere);
    for (size_t row = 0; row < targets.size(); ++row) {
      size_t active = 0;
      for (auto [commit, column] : llvm::zip(commits, columns))
        if (column[row] && ++active)
          targets[row] = commit->target;
      if (active > 1 && active < commits.size())
        return;
      if (active > 1)
        targets[row] = spareSlot;
    }
    const size_t rowsWritingAll = llvm::count(targets, spareSlot);
    const size_t rowsWritingOne = targets.size() - rowsWritingAll - llvm::count(targets, nowhere);
    // Registers that only ever load together are not a register file.
    if (rowsWritingAll > targets.size() / 2 || 2 * rowsWritingOne < commits.size())
      return;
    const Value target = function.lookUp(ops, support->buildIndex(ops), targets, indexWidth);
    // A reset that writes every register is rare enough to leave to events.
    if (rowsWritingAll)
      function.gaveUp = ops.bitOr({function.gaveUp, ops.equals(target, spareSlot)});
    indexed.push_back({Commit::Kind::SlotAt, 0, ops.bitNot(ops.equals(target, nowhere)),
                       commits.front()->data, target});
    for (Commit *commit : commits)
      commit->condition = ops.zeros(1);
  }

  void indexWrites() {
    llvm::MapVector<Value, std::vector<Commit *>> byData;
    for (Commit &commit : function.commits)
      if (commit.kind == Commit::Kind::Slot && !logic.constant(commit.condition))
        byData[commit.data].push_back(&commit);
    std::vector<Commit> indexed;
    for (const auto &[data, commits] : byData)
      if (commits.size() >= kFewestRegisters && commits.size() <= 1024)
        indexWrite(commits, indexed);
    llvm::append_range(function.commits, indexed);
  }

  std::vector<std::pair<Value, Value>> indexReads(Value end) {
    // For each choice among slots: the logic that gives the slot's number, and how many there are.
    std::vector<Value> indices(end, kNoValue);
    std::vector<unsigned> counts(end, 1);
    std::vector<std::pair<Value, Value>> replacements;
    for (Value value = 0; value < end; ++value) {
      const Cell cell = logic[value];
      if (cell.op == Op::Input || logic.constant(value) == 0U)
        indices[value] =
            ops.constant(cell.op == Op::Input ? cell.parameter : spareSlot, indexWidth);
      if (cell.op != Op::Mux)
        continue;
      SmallVector<Value, 8> arms;
      counts[value] = 0;
      for (Value arm : llvm::drop_begin(cell.operands)) {
        arms.push_back(indices[arm]);
        counts[value] += logic.constant(arm) ? 0 : std::min(counts[arm], kFewestRegisters);
      }
      if (llvm::is_contained(arms, kNoValue))
        continue;
      indices[value] = ops.mux(cell.operands[0], arms);
      if (counts[value] >= kFewestRegisters)
        replacements.emplace_back(value, ops.make(Op::Input, cell.width, {indices[value]}));
    }
    return replacements;
  }

  StepFunction &function;
  Module &logic;
  Folder ops{logic};
  unsigned spareSlot;
  unsigned indexWidth;
};

} // namespace

void indexRegisterFiles(StepFunction &function, unsigned spareSlot) {
  RegisterFileFinder(function, spareSlot).run();
}

} // namespace gatec
