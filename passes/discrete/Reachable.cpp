// A state that never occurs is a don't-care for the logic that reads it. The states of a set of
// flip-flops are listed one by one with SAT, taking everything else to be a free input.

#include "passes/discrete/Reachable.h"

#include "passes/discrete/Cone.h"
#include "passes/prove/Sat.h"

namespace gatec::discrete {
namespace {

constexpr size_t kMostResetCandidates = 64;
constexpr size_t kMostBitsExplored = 64;
constexpr size_t kMostStatesListed = 512;
constexpr uint64_t kExplorationEffort = 20'000;

/// A flip-flop, and the value that the reset gives it.
struct ResetBit {
  const StateBit *bit;
  bool value;
};

/// By Signal::code, whether `active` being 1 is enough to make a signal 1.
std::vector<bool> signalsForcedBy(const LogicGraph &graph, Signal active) {
  std::vector<bool> isOne(2 * graph.size());
  isOne[Signal::constant(true).code] = isOne[active.code] = true;
  for (uint32_t node = 1; node < graph.size(); ++node) {
    if (!graph.isAnd(node))
      continue;
    const Signal self = Signal::ofNode(node);
    isOne[self.code] = isOne[graph.left(node).code] && isOne[graph.right(node).code];
    isOne[(~self).code] = isOne[(~graph.left(node)).code] || isOne[(~graph.right(node)).code];
  }
  return isOne;
}

/// Leaves out a flip-flop that anything but the clock and this reset can change.
std::vector<ResetBit> bitsResetBy(const LogicGraph &graph, Signal reset) {
  const std::vector<bool> forced = signalsForcedBy(graph, reset);
  const Signal never = Signal::constant(false);
  std::vector<ResetBit> bits;
  for (const StateBit &bit : graph.state) {
    // A derived clock may never tick while the reset is held.
    const bool ticksFreely = llvm::any_of(graph.ports, [&](const LogicPort &port) {
      return port.isInput() && port.bits[0].node() == bit.clock.node();
    });
    if (bit.kind != StateBit::Kind::FlipFlop)
      continue;
    if (std::minmax(bit.clear, bit.load) == std::minmax(never, reset))
      bits.push_back({&bit, bit.load == reset});
    else if (bit.clear == never && bit.load == never && ticksFreely &&
             (forced[bit.data.code] || forced[(~bit.data).code]))
      bits.push_back({&bit, forced[bit.data.code]});
  }
  return bits;
}

Signal addMatch(LogicGraph &graph, const Bits &word, const std::vector<bool> &values) {
  Signal all = Signal::constant(true);
  for (size_t bit = 0; bit < word.size(); ++bit)
    all = graph.addAnd(all, word[bit].invertedIf(!values[bit]));
  return all;
}

/// Every state that `bits`, which share a clock, can reach. Empty if there are too many.
std::vector<std::vector<bool>> listStates(const LogicGraph &whole, ArrayRef<ResetBit> bits,
                                          Budget &budget) {
  Bits roots;
  std::vector<std::vector<bool>> states(1);
  for (const ResetBit &reset : bits) {
    roots.insert(roots.end(), {reset.bit->output, reset.bit->data});
    states[0].push_back(reset.value);
  }
  const Cone cone(whole, roots);
  Bits inputs;
  for (uint32_t leaf : cone.leaves)
    inputs.push_back(Signal::ofNode(leaf));
  LogicGraph graph = cone.extract(whole, inputs, roots);
  const Bits pairs = graph.sinks();
  SatSolver solver(graph, SatSolver::Use::ManyEasyQuestions);
  Bits now;
  Bits next;
  for (size_t bit = 0; bit < bits.size(); ++bit) {
    now.push_back(pairs[2 * bit]);
    next.push_back(graph.addSource());
    solver.require(~graph.addXor(next.back(), pairs[2 * bit + 1]));
  }
  solver.require(~addMatch(graph, next, states[0]));
  for (size_t from = 0; from < states.size();) {
    const Answer answer = solver.solve({addMatch(graph, now, states[from])}, budget);
    budget.spend(1 + cone.gates.size() / 256);
    if (answer == Answer::Undecided || states.size() > kMostStatesListed || !budget.left)
      return {};
    if (answer == Answer::No) {
      ++from;
      continue;
    }
    states.push_back(solver.values(next));
    solver.require(~addMatch(graph, next, states.back()));
  }
  return states;
}

class StateExplorer {
public:
  explicit StateExplorer(LogicGraph &graph) : graph(graph) {}

  Reachability run() {
    const std::vector<ResetBit> bits = chooseReset();
    for (const StateBit &bit : graph.state)
      result.bitsWithoutReset +=
          bit.kind != StateBit::Kind::Feedback && bit.clear.isConstant() && bit.load.isConstant();
    std::map<Signal, std::vector<ResetBit>> byClock;
    for (const ResetBit &each : bits) {
      result.bitsWithoutReset -= each.bit->clear.isConstant() && each.bit->load.isConstant();
      byClock[each.bit->clock].push_back(each);
    }
    for (const auto &[clock, domain] : byClock)
      if (!explore(domain))
        exploreEachRegister(domain);

    return result;
  }

private:
  std::vector<ResetBit> chooseReset() {
    std::vector<ResetBit> best;
    size_t tried = 0;
    for (const LogicPort &port : llvm::reverse(graph.ports)) {
      if (!port.isInput() || port.width != 1 || ++tried > kMostResetCandidates)
        continue;
      for (Signal active : {port.bits[0], ~port.bits[0]})
        if (std::vector<ResetBit> bits = bitsResetBy(graph, active); bits.size() > best.size()) {
          best = std::move(bits);
          result.reset = active;
        }
    }
    return best;
  }

  bool explore(ArrayRef<ResetBit> bits) {
    if (bits.size() > kMostBitsExplored)
      return false;
    const std::vector<std::vector<bool>> states = listStates(graph, bits, budget);
    if (states.empty())
      return false;
    if (bits.size() < 64 && states.size() == uint64_t{1} << bits.size())
      return true;
    Bits word;
    for (const ResetBit &each : bits)
      word.push_back(each.bit->output);
    Signal any = Signal::constant(false);
    for (const std::vector<bool> &state : states)
      any = graph.addOr(any, addMatch(graph, word, state));
    result.possible = graph.addAnd(result.possible, any);
    result.constrainedBits += bits.size();
    return true;
  }

  /// The bits of one register were made one after another.
  void exploreEachRegister(ArrayRef<ResetBit> domain) {
    for (ArrayRef<ResetBit> rest = domain; !rest.empty();) {
      size_t count = 1;
      while (count < rest.size() &&
             rest[count].bit->output.node() == rest[count - 1].bit->output.node() + 1)
        ++count;
      if (count > 1 && count < domain.size())
        explore(rest.take_front(count));
      rest = rest.drop_front(count);
    }
  }

  LogicGraph &graph;
  Budget budget{kExplorationEffort};
  Reachability result;
};

} // namespace

Reachability findReachableStates(LogicGraph &graph) {
  return graph.state.empty() ? Reachability{} : StateExplorer(graph).run();
}

} // namespace gatec::discrete
