#include "passes/lint/BitSources.h"
#include "passes/lint/Lint.h"
#include "passes/netlist/CellOrder.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <set>

namespace gatec {
namespace {

/// A two-way bus is drawn as a loop, but its drivers take turns.
bool breaksFeedback(Op op) { return startsSettledLogic(op) || op == Op::TriState; }

/// The cells of a loop of words, each as one cell for every bit that can differ, reading only each
/// other. It shows which loops are real: a bus whose bits each feed the next is none.
Module loopOfBits(const Module &module, ArrayRef<Value> loop) {
  Module bits;
  llvm::DenseMap<Value, Value> firstBit;
  auto widthOf = [&](Value value) {
    return isBitwise(module[value].op) ? module[value].width : 1U;
  };
  for (Value value : loop) {
    firstBit[value] = bits.cells.size();
    bits.cells.insert(bits.cells.end(), widthOf(value),
                      {.op = module[value].op, .part = module[value].part});
  }
  for (Value value : loop)
    for (unsigned bit = 0; bit < widthOf(value); ++bit)
      for (const CellBit source : sourcesOfBit(module, {value, bit}))
        if (const auto found = firstBit.find(source.cell); found != firstBit.end())
          bits[firstBit[value] + bit].operands.push_back(found->second +
                                                         source.bit % widthOf(source.cell));
  return bits;
}

/// Whether two AND or OR gates feed each other, with an even number of inversions between.
bool hasCrossCoupledGates(const Module &bits, ArrayRef<Value> loop) {
  auto isJunction = [&](Value value) {
    return bits[value].op == Op::And || bits[value].op == Op::Or;
  };
  std::set<std::tuple<Value, Value, bool>> feeds;
  for (Value gate : llvm::make_filter_range(loop, isJunction)) {
    SmallVector<std::pair<Value, bool>> pending;
    llvm::SmallDenseSet<Value, 16> visited;
    for (Value operand : bits[gate].operands)
      pending.emplace_back(operand, false);
    while (!pending.empty()) {
      const auto [value, inverted] = pending.pop_back_val();
      const Op op = bits[value].op;
      if (isJunction(value)) {
        if (value != gate && feeds.count({value, gate, inverted}))
          return true;
        feeds.emplace(gate, value, inverted);
      } else if (isBitwise(op) && op != Op::Xor && op != Op::Mux && visited.insert(value).second) {
        for (Value operand : bits[value].operands)
          pending.emplace_back(operand, inverted != (op == Op::Not));
      }
    }
  }
  return false;
}

/// Whether the loop comes back through a multiplexer's data input, after an even number of
/// inversions and no arithmetic. That is the other way to draw a latch.
bool holdsThroughMultiplexer(const Module &bits, ArrayRef<Value> loop) {
  llvm::DenseMap<Value, bool> isInverted{{loop.front(), false}};
  const llvm::DenseSet<Value> members(loop.begin(), loop.end());
  bool hasMultiplexer = false;
  for (SmallVector<Value> pending{loop.front()}; !pending.empty();) {
    const Value value = pending.pop_back_val();
    const Op op = bits[value].op;
    if (!isBitwise(op) || op == Op::Xor)
      return false;
    hasMultiplexer |= op == Op::Mux;
    const bool before = isInverted[value] != (op == Op::Not);
    for (const Value operand : bits[value].operands) {
      if (!members.count(operand))
        continue;
      const auto [known, isNew] = isInverted.try_emplace(operand, before);
      if (isNew)
        pending.push_back(operand);
      else if (known->second != before)
        return false;
    }
  }
  return hasMultiplexer;
}

Diagnostic describeFeedback(const Design &flat, const std::set<PartId> &parts, bool isLatch) {
  constexpr size_t kMostNotes = 6;
  const Part &first = flat.parts[*parts.begin()];
  Diagnostic finding{isLatch ? "gate-latch" : "feedback-loop",
                     first.place,
                     first.describe() + (isLatch
                                             ? " is part of a latch made of gates"
                                             : " feeds its own input, with no flip-flop between"),
                     {},
                     Severity::Warning};
  for (PartId part : llvm::drop_begin(parts)) {
    if (finding.notes.size() == kMostNotes) {
      finding.notes.push_back({formatv("and through {0} more", parts.size() - kMostNotes - 1)});
      break;
    }
    finding.notes.push_back(
        {"the loop runs through " + flat.parts[part].describe(), flat.parts[part].place});
  }
  return finding;
}

} // namespace

std::vector<Diagnostic> findFeedback(const Design &flat) {
  std::vector<Diagnostic> findings;
  std::set<std::set<PartId>> reported;
  for (const std::vector<Value> &words : findLoops(flat.top(), breaksFeedback)) {
    const Module bits = loopOfBits(flat.top(), words);
    for (const std::vector<Value> &loop : findLoops(bits)) {
      std::set<PartId> parts;
      for (Value value : loop)
        if (const Cell &cell = bits[value];
            isGate(cell.op) || cell.op == Op::Mux || !isBitwise(cell.op))
          parts.insert(cell.part);
      if (!parts.empty() && reported.insert(parts).second)
        findings.push_back(describeFeedback(
            flat, parts, hasCrossCoupledGates(bits, loop) || holdsThroughMultiplexer(bits, loop)));
    }
  }
  return findings;
}

} // namespace gatec
