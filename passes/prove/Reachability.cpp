#include "passes/prove/Reachability.h"

#include "passes/evaluate/Patterns.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Allocator.h>

namespace gatec {
namespace {

class ReachableStateVisitor {
public:
  explicit ReachableStateVisitor(const StateMachine &machine)
      : machine(machine), patterns(machine.logic) {
    Bits roots = machine.next;
    roots.push_back(machine.bad);
    const std::vector<bool> isRead = nodesBehind(machine.logic, roots);
    for (size_t index = 0; index < machine.inputs.size(); ++index)
      if (isRead[machine.inputs[index].node()])
        readInputs.push_back(index);
  }

  SequenceResult run(Budget &budget) {
    constexpr size_t kMostInputs = 14, kMostBytes = 1 << 27, kBytesPerEntry = 64;
    if (readInputs.size() > kMostInputs)
      return {};
    std::string start((machine.state.size() + 7) / 8, 0);
    for (size_t bit = 0; bit < machine.state.size(); ++bit)
      start[bit / 8] |= machine.initial[bit] << bit % 8;
    visit(start, 0);
    const uint64_t workPerPass = 1 + machine.logic.size() / 30'000 + machine.state.size() / 200;
    for (uint64_t move = 0; move < moveCount(); budget.spend(workPerPass)) {
      if (!budget.left || states.size() * (start.size() + kBytesPerEntry) > kMostBytes)
        return {.depth = static_cast<unsigned>(sequenceTo(move).size() - 1)};
      const unsigned count = std::min<uint64_t>(64, moveCount() - move);
      evaluate(move, count);
      if (const uint64_t hits = patterns.word(machine.bad) & lowMask(count))
        return {Answer::Yes, sequenceTo(move + llvm::countTrailingZeros(hits))};
      visitSuccessors(move, count);
      move += count;
    }
    return {Answer::No};
  }

private:
  /// A move is a state's number, followed by the bits of the inputs.
  struct Visited {
    StringRef bits;
    uint64_t move;
  };

  uint64_t moveCount() const { return uint64_t{states.size()} << readInputs.size(); }

  void visit(StringRef bits, uint64_t move) {
    if (const auto [entry, isNew] = known.insert(bits); isNew)
      states.push_back({entry->getKey(), move});
  }

  void evaluate(uint64_t first, unsigned count) {
    sources.assign(machine.inputs.size() + machine.state.size(), 0);
    for (unsigned lane = 0; lane < count; ++lane) {
      const uint64_t move = first + lane;
      for (size_t bit = 0; bit < readInputs.size(); ++bit)
        sources[readInputs[bit]] |= (move >> bit & 1) << lane;
      const StringRef bits = states[move >> readInputs.size()].bits;
      for (size_t bit = 0; bit < machine.state.size(); ++bit)
        sources[machine.inputs.size() + bit] |= uint64_t(bits[bit / 8] >> bit % 8 & 1) << lane;
    }
    patterns.run(sources);
  }

  void visitSuccessors(uint64_t first, unsigned count) {
    std::string bits;
    for (unsigned lane = 0; lane < count; ++lane) {
      bits.assign(states.front().bits.size(), 0);
      for (size_t bit = 0; bit < machine.next.size(); ++bit)
        bits[bit / 8] |= (patterns.word(machine.next[bit]) >> lane & 1) << bit % 8;
      visit(bits, first + lane);
    }
  }

  InputSequence sequenceTo(uint64_t move) const {
    InputSequence steps;
    for (;; move = states[move >> readInputs.size()].move) {
      std::vector<bool> &inputs = steps.emplace_back(machine.inputs.size());
      for (size_t bit = 0; bit < readInputs.size(); ++bit)
        inputs[readInputs[bit]] = move >> bit & 1;
      if (move >> readInputs.size() == 0)
        return {steps.rbegin(), steps.rend()};
    }
  }

  const StateMachine &machine;
  PatternSimulator patterns;
  std::vector<size_t> readInputs;
  std::vector<uint64_t> sources;
  llvm::StringSet<llvm::BumpPtrAllocator> known;
  std::vector<Visited> states;
};

} // namespace

SequenceResult visitReachableStates(const StateMachine &machine, Budget &budget) {
  return ReachableStateVisitor(machine).run(budget);
}

} // namespace gatec
