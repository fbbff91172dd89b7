// A state that never occurs is a don't-care for the logic that reads it. The states of a set of
// flip-flops are listed one by one with SAT, taking everything else to be a free input.

#include "passes/discrete/Reachable.h"

#include "passes/discrete/Cone.h"
#include "passes/prove/Sat.h"

#include <bit>
#include <set>

namespace gatec::discrete {
namespace {

constexpr size_t kMostResetCandidates = 64;
constexpr size_t kMostBitsExplored = 64;
constexpr size_t kMostStatesListed = 16384, kMostSuccessors = 512;
/// Logic that tests for more states than this is too slow for SAT, so they are left as a list. That
/// is no concern where there are so few sources that every row can be tried.
constexpr size_t kMostStatesAsLogic = 128, kMostNarrowSources = 16;
constexpr uint64_t kEffortPerState = 2;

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

/// Lists the states that some flip-flops with one clock can reach, with the first bit lowest.
class StateLister {
public:
  StateLister(const LogicGraph &whole, ArrayRef<ResetBit> bits, Budget &budget) : budget(budget) {
    Bits inputs, data;
    uint64_t start = 0;
    for (const ResetBit &reset : bits) {
      start |= uint64_t{reset.value} << inputs.size();
      inputs.push_back(reset.bit->output);
      data.push_back(reset.bit->data);
    }
    const Cone cone(whole, data);
    for (uint32_t leaf : cone.leaves)
      if (!llvm::is_contained(ArrayRef(inputs).take_front(bits.size()), Signal::ofNode(leaf)))
        inputs.push_back(Signal::ofNode(leaf));
    step = cone.extract(whole, inputs, data);
    add(start);
  }

  /// Empty if there are too many.
  std::vector<uint64_t> run() {
    for (size_t from = 0; from < states.size(); ++from)
      if (!addSuccessors(states[from]) || states.size() > kMostStatesListed || !budget.left)
        return {};
    return std::move(states);
  }

private:
  void add(uint64_t state) {
    if (known.insert(state).second)
      states.push_back(state);
  }

  /// With the state folded in, little logic is left, and a solver of its own stays small.
  bool addSuccessors(uint64_t state) {
    LogicGraph graph;
    const Bits data = step.sinks();
    Bits inputs(step.sources().size());
    for (size_t bit = 0; bit < inputs.size(); ++bit)
      inputs[bit] = bit < data.size() ? Signal::constant(state >> bit & 1) : graph.addSource();
    const Bits next = step.copyInto(graph, inputs, data);
    budget.spend(kEffortPerState + step.size() / 256);

    SatSolver solver(graph, SatSolver::Use::ManyEasyQuestions);
    Bits word;
    for (const Signal bit : next) {
      word.push_back(bit.isConstant() ? bit : graph.addSource());
      solver.require(~graph.addXor(word.back(), bit));
    }
    for (size_t found = 0; found <= kMostSuccessors; ++found) {
      if (const Answer answer = solver.solve({}, budget); answer != Answer::Yes)
        return answer == Answer::No;
      const std::vector<bool> values = solver.values(word);
      uint64_t successor = 0;
      for (size_t bit = 0; bit < word.size(); ++bit)
        successor |= uint64_t{word[bit].isConstant() ? word[bit].inverted() : values[bit]} << bit;
      add(successor);
      budget.spend(1);
      solver.require(~addIsListed(graph, word, {successor}));
    }
    return false;
  }

  Budget &budget;
  /// From the present state and all else, to the next state.
  LogicGraph step;
  std::vector<uint64_t> states;
  std::set<uint64_t> known;
};

class StateExplorer {
public:
  StateExplorer(LogicGraph &graph, uint64_t effort) : graph(graph), budget{effort} {}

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
    const std::vector<uint64_t> states = StateLister(graph, bits, budget).run();
    if (states.empty())
      return false;
    if (bits.size() < 64 && states.size() == uint64_t{1} << bits.size())
      return true;
    Bits word;
    for (const ResetBit &each : bits)
      word.push_back(each.bit->output);
    const bool isNarrow = graph.sources().size() <= kMostNarrowSources;
    if (isNarrow || states.size() <= kMostStatesAsLogic) {
      result.possible = graph.addAnd(result.possible, addIsListed(graph, word, states));
      result.constrainedBits += bits.size();
    } else if (word.size() > result.listed.word.size() &&
               std::bit_width(states.size() - 1) < word.size()) {
      result.constrainedBits += word.size() - result.listed.word.size();
      result.listed = {word, states};
    }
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
  Budget budget;
  Reachability result;
};

} // namespace

Reachability findReachableStates(LogicGraph &graph, Effort effort) {
  return graph.state.empty()
             ? Reachability{}
             : StateExplorer(graph, effort == Effort::Quick ? 20'000 : 150'000).run();
}

} // namespace gatec::discrete
