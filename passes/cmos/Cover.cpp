#include "passes/cmos/Cover.h"

#include "passes/optimize/Passes.h"

namespace gatec::cmos {
namespace {

constexpr size_t kCutsPerNode = 6;
constexpr unsigned kCoverRounds = 3;
constexpr float kImpossible = 1e30F;

/// A way to compute a node from signals further back, as one series-parallel network.
struct Cut {
  Formula formula;
  /// The inputs of a stage with this formula, and their shares of the logic behind them; then the
  /// same for its complement.
  std::array<float, 2> flow{};
  uint8_t ands = 1;
  uint8_t ors = 1;

  Cut complement() const { return {formula.complement(), {flow[1], flow[0]}, ors, ands}; }
};

/// Picks by area flow: a net's cost is divided among the readers that it had in the last round.
class Coverer {
public:
  Coverer(const LogicGraph &graph, const Technology &technology, ArrayRef<uint32_t> givenInverses)
      : graph(graph), technology(technology), givenInverses(givenInverses), sinks(graph.sinks()),
        choices(2 * graph.size()), fanout(aig::countReaders(graph)) {
    for (Signal net; net.code < choices.size(); ++net.code)
      choices[net.code].expectedReaders = std::max(1U, fanout[net.node()]);
    const Bits sources = graph.sources();
    for (const uint32_t index : givenInverses)
      choices[(~sources[index]).code].isGiven = true;
  }

  StageNetwork run() {
    for (unsigned round = 0; round < kCoverRounds; ++round) {
      chooseCuts();
      countReaders();
    }
    return build();
  }

private:
  struct Choice {
    /// The pull-down of the net's stage. For an inverter it is a leaf.
    Formula formula;
    float flow = 0;
    float expectedReaders = 1;
    uint32_t readers = 0;
    bool isGiven = false;
  };
  using Cuts = SmallVector<Cut, 0>;

  bool fits(const Cut &cut, bool complemented) const {
    return (complemented ? cut.ors : cut.ands) <= technology.seriesDown &&
           (complemented ? cut.ands : cut.ors) <= technology.seriesUp;
  }
  float leafFlow(Signal net) const {
    return technology.inputCost + choices[net.code].flow / choices[net.code].expectedReaders;
  }

  /// The operand as a leaf, and every cut of it.
  SmallVector<Cut, kCutsPerNode + 1> operandCuts(Signal operand) {
    SmallVector<Cut, kCutsPerNode + 1> result{
        {Formula(operand), {leafFlow(operand), leafFlow(~operand)}}};
    for (const Cut &cut : cuts[operand.node()])
      result.push_back(operand.inverted() ? cut.complement() : cut);
    if (--unvisitedReaders[operand.node()] == 0)
      cuts[operand.node()] = Cuts();
    return result;
  }

  /// Keeps the cuts that no other beats in both flows and both series lengths, the best first.
  Cuts mergeCuts(uint32_t node) {
    struct Pair {
      float rank;
      const Cut *left, *right;
    };
    const auto lefts = operandCuts(graph.left(node)), rights = operandCuts(graph.right(node));
    SmallVector<Pair, 64> pairs;
    for (const Cut &left : lefts)
      for (const Cut &right : rights)
        pairs.push_back(
            {std::min(left.flow[0] + right.flow[0], left.flow[1] + right.flow[1]), &left, &right});
    llvm::sort(pairs, [](const Pair &a, const Pair &b) {
      return std::tie(a.rank, a.left, a.right) < std::tie(b.rank, b.left, b.right);
    });

    Cuts merged;
    for (const Pair &pair : pairs) {
      const Cut &left = *pair.left, &right = *pair.right;
      Cut cut{{},
              {left.flow[0] + right.flow[0], left.flow[1] + right.flow[1]},
              uint8_t(left.ands + right.ands),
              std::max(left.ors, right.ors)};
      auto beatsIt = [&](const Cut &other) {
        return other.flow[0] <= cut.flow[0] && other.flow[1] <= cut.flow[1] &&
               other.ands <= cut.ands && other.ors <= cut.ors;
      };
      if ((!fits(cut, false) && !fits(cut, true)) || llvm::any_of(merged, beatsIt))
        continue;
      cut.formula = Formula::join(Connective::And, left.formula, right.formula);
      if (cut.formula.size() > 1)
        merged.push_back(cut);
      if (merged.size() == kCutsPerNode)
        break;
    }
    return merged;
  }

  void chooseCuts() {
    cuts.assign(graph.size(), {});
    unvisitedReaders = fanout;
    for (uint32_t node = 1; node < graph.size(); ++node) {
      if (fanout[node] == 0)
        continue;
      const Signal signal = Signal::ofNode(node);
      choices[signal.code].flow = graph.isAnd(node) ? kImpossible : 0;
      choices[(~signal).code].flow = choices[(~signal).code].isGiven ? 0 : kImpossible;
      if (graph.isAnd(node))
        cuts[node] = mergeCuts(node);
      for (const Cut &cut : cuts[node])
        for (const bool complemented : {false, true}) {
          Choice &choice = choices[signal.invertedIf(!complemented).code];
          const float flow = technology.stageCost + cut.flow[complemented];
          if (fits(cut, complemented) && flow < choice.flow) {
            choice.flow = flow;
            choice.formula = complemented ? cut.formula.complement() : cut.formula;
          }
        }
      considerInverter(choices[signal.code].flow <= choices[(~signal).code].flow ? ~signal
                                                                                 : signal);
    }
  }

  /// One stage drives a node, so a net that is wanted as well as its cheaper twin is an inverter.
  void considerInverter(Signal dearer) {
    Choice &choice = choices[dearer.code];
    const Choice &twin = choices[(~dearer).code];
    const float inverter = technology.stageCost + technology.inputCost;
    if (choice.isGiven)
      return;
    if (twin.flow + inverter < choice.flow || (choice.readers != 0 && twin.readers != 0)) {
      choice.formula = Formula(~dearer);
      choice.flow = inverter + twin.flow;
    }
  }

  /// Also settles which net of each node its stage drives.
  void countReaders() {
    for (Choice &choice : choices)
      choice.readers = 0;
    for (const Signal sink : sinks)
      ++choices[sink.code].readers;
    drivers.clear();
    for (uint32_t node = graph.size(); node-- > 1;) {
      const Signal signal = Signal::ofNode(node);
      Choice &plain = choices[signal.code], &inverse = choices[(~signal).code];
      const uint32_t total = plain.readers + inverse.readers;
      for (Choice *choice : {&plain, &inverse})
        choice->expectedReaders = (choice->expectedReaders + 2.0F * std::max(1U, total)) / 3;
      if (total == 0 || !graph.isAnd(node))
        continue;
      const bool both = plain.readers != 0 && inverse.readers != 0;
      Signal net = signal.invertedIf(both ? inverse.flow < plain.flow : plain.readers == 0);
      if (choices[net.code].formula.isLeaf())
        net = ~net;
      choices[net.code].formula.forEachLeaf([&](Signal leaf) { ++choices[leaf.code].readers; });
      drivers.push_back(net);
    }
  }

  StageNetwork build() const {
    const Bits sources = graph.sources();
    StageNetwork network(sources.size(), technology, givenInverses);
    Bits nets(graph.size());
    for (uint32_t index = 0; index < sources.size(); ++index)
      nets[sources[index].node()] = StageNetwork::source(index);
    auto netOf = [&](Signal signal) { return nets[signal.node()].invertedIf(signal.inverted()); };
    for (const Signal net : llvm::reverse(drivers)) {
      nets[net.node()] = network.addNode();
      network.define(netOf(net), choices[net.code].formula.renamed(netOf));
      network.commit();
    }
    for (const Signal sink : sinks)
      network.addOutput(netOf(sink));
    network.commit();
    return network;
  }

  const LogicGraph &graph;
  const Technology &technology;
  const ArrayRef<uint32_t> givenInverses;
  const Bits sinks;
  /// By Signal::code.
  std::vector<Choice> choices;
  // By node.
  std::vector<uint32_t> fanout;
  std::vector<uint32_t> unvisitedReaders;
  std::vector<Cuts> cuts;
  /// The nets that the chosen stages drive, last first.
  Bits drivers;
};

} // namespace

StageNetwork coverWithStages(const LogicGraph &graph, const Technology &technology,
                             ArrayRef<uint32_t> givenInverses) {
  return Coverer(graph, technology, givenInverses).run();
}

} // namespace gatec::cmos
