#include "passes/discrete/Build.h"

#include "ir/Size.h"
#include "passes/discrete/Absorb.h"
#include "passes/discrete/Cone.h"
#include "passes/discrete/Devices.h"
#include "passes/discrete/Influence.h"
#include "passes/discrete/Packages.h"
#include "passes/discrete/PieceMapper.h"
#include "passes/discrete/Pieces.h"
#include "passes/discrete/Races.h"
#include "passes/discrete/Reachable.h"
#include "passes/discrete/Storage.h"

#include <cmath>
#include <numeric>

namespace gatec::discrete {
namespace {

class CircuitBuilder {
public:
  CircuitBuilder(PiecedLogic logic, const BuildOptions &options)
      : graph(std::move(logic.graph)), groupOfPiece(std::move(logic.groupOfPiece)),
        options(options), technology(technologyOf(options.family, options.series)),
        demands(groupOfPiece.size()) {
    circuit.family = options.family;
    circuit.groups = std::move(logic.groups);
    gates.shell.name = graph.name;
  }

  Circuit run() {
    const Bits outputCare = importCare();
    lowerMemories(graph, options.ram, circuit);
    lowerControls(graph, options.addReset);
    removeUnseenState(graph);
    if (graph.andCount() > kMaxBuiltGates)
      fail("too-large", {.sheet = graph.name},
           formatv("the logic has over {0} gates, too many to build", kMaxBuiltGates));
    if (isWhole())
      useReachableStates();
    llvm::append_range(circuit.notes, describeRaces(graph));
    addPorts(outputCare);
    for (const StateBit &bit : graph.state)
      addState(bit);
    mapPieces();
    if (absorbsGates())
      absorbGatesIntoCells(gates, technology);
    llvm::stable_sort(gates.gates, [](const Gate &a, const Gate &b) { return a.group < b.group; });
    if (options.family == Family::Hc)
      buildFromPackages(gates, circuit);
    else
      buildFromDevices(std::move(gates), technology, circuit);
    return std::move(circuit);
  }

private:
  bool isWhole() const { return !options.asDrawn && !options.keptLevels; }

  bool absorbsGates() const { return hasComplexGates(options.family) && !options.asDrawn; }

  /// For each output bit, where it matters.
  Bits importCare() {
    const size_t outputs = graph.portBits(Direction::Output).size();
    const LogicGraph *care = options.search.care;
    if (!care || !isWhole())
      return {};
    Bits signals = care->copyInto(graph, graph.portBits(Direction::Input), care->sinks());
    signals.resize(outputs, signals.empty() ? Signal() : signals.front());
    return signals;
  }

  void useReachableStates() {
    const Reachability found = findReachableStates(graph, options.search.effort);
    possible = found.possible;
    listed = found.listed;
    possibleOrReset = graph.addOr(possible, found.reset);
    if (found.constrainedBits)
      circuit.notes.push_back(
          formatv("The logic relies on states that {0} flip-flops never reach once they have been "
                  "reset, so reset it after power-up.",
                  found.constrainedBits));
    if (found.bitsWithoutReset)
      circuit.notes.push_back(formatv("Stored bits with no reset: {0}. Real ones wake up in any "
                                      "state; --add-reset gives them one.",
                                      found.bitsWithoutReset));
  }

  Net demand(unsigned piece, Signal signal, Signal care = Signal::constant(true)) {
    demands[piece].push_back({signal, gates.shell.addNet(), care});
    return demands[piece].back().net;
  }

  Net addSource(Signal signal, std::string name) {
    sourceNets.resize(std::max<size_t>(sourceNets.size(), signal.code + 1), kNoNet);
    return sourceNets[signal.code] = gates.shell.addNet(std::move(name));
  }

  void addPorts(ArrayRef<Signal> outputCare) {
    size_t outputBit = 0;
    for (const LogicPort &port : graph.ports) {
      TransistorPort built{port};
      for (unsigned bit = 0; bit < port.width; ++bit) {
        if (port.isInput()) {
          built.nets.push_back(addSource(port.bits[bit], ""));
          continue;
        }
        const Signal care =
            outputBit < outputCare.size() ? outputCare[outputBit++] : Signal::constant(true);
        built.nets.push_back(addOutput(port, bit, graph.addAnd(care, possible)));
      }
      gates.shell.ports.push_back(std::move(built));
    }
  }

  Net addOutput(const LogicPort &port, unsigned bit, Signal care) {
    const Signal driven = ~port.floating[bit];
    // An indicator that is not driven is just dark.
    if (driven == Signal::constant(true) || !port.isPin())
      return demand(0, graph.addAnd(port.bits[bit], driven), care);
    if (driven == Signal::constant(false)) {
      circuit.notes.push_back("Nothing drives the output " + port.bitName(bit) + ".");
      return gates.shell.addNet();
    }
    if (pullsUpWithResistors(options.family))
      fail("floating-output", port.place,
           formatv("the output {0} can float, and {1} has no gate that does", port.bitName(bit),
                   familyName(options.family)),
           {{"give it a pull resistor, or build it in another family"}});
    const bool inverting = options.family != Family::Hc;
    const Net data = demand(0, port.bits[bit].invertedIf(inverting), graph.addAnd(care, driven));
    gates.gates.push_back({.kind = Gate::Kind::TriState,
                           .output = gates.shell.addNet(),
                           .formula = switchOn(data),
                           .control = inverting ? demand(0, driven, possible) : kNoNet,
                           .controlInverse = demand(0, ~driven, possible)});
    return gates.gates.back().output;
  }

  void addState(const StateBit &bit) {
    const Net output = addSource(bit.output, bit.name);
    if (bit.kind == StateBit::Kind::Feedback)
      return demands[bit.part].push_back({bit.data, output, possibleOrReset});
    const ControlLevels levels = ControlLevels::of(options.family);
    auto control = [&](Signal active, bool level) {
      return demand(bit.part, active.invertedIf(!level));
    };
    auto ifUsed = [&](Signal active, bool level) {
      return active == Signal::constant(false) ? kNoNet : control(active, level);
    };
    const bool isLatch = bit.kind == StateBit::Kind::Latch;
    const Net data = demand(bit.part, bit.data, possibleOrReset);
    // Storing the inverse turns a clear into a set, which takes one inverter for all such cells.
    demands[bit.part].back().isFlexible =
        absorbsGates() && (bit.clear.isConstant() || bit.load.isConstant());
    gates.gates.push_back(
        {.kind = isLatch ? Gate::Kind::Latch : Gate::Kind::FlipFlop,
         .output = output,
         .formula = switchOn(data),
         .group = groupOfPiece[bit.part],
         .inverse = addSource(~bit.output, bit.name.empty() ? "" : bit.name + " n"),
         .control = control(isLatch ? bit.enable : bit.clock, levels.control),
         .controlInverse =
             isLatch && hasComplexGates(options.family) ? control(bit.enable, false) : kNoNet,
         .clear = ifUsed(bit.clear, levels.clear),
         .set = ifUsed(bit.load, levels.set)});
  }

  /// The effort is shared among the pieces by their size.
  void mapPieces() {
    std::vector<double> sizes;
    for (const std::vector<Demand> &piece : demands) {
      Bits roots;
      for (const Demand &wanted : piece)
        roots.push_back(wanted.signal);
      sizes.push_back(Cone(graph, roots).gates.size());
    }
    const double total = std::max(1.0, std::accumulate(sizes.begin(), sizes.end(), 0.0));
    std::vector<Gate> cells = std::exchange(gates.gates, {});
    PieceMapper mapper(graph, std::move(sourceNets), listed, gates);
    for (size_t piece = 0; piece < demands.size(); ++piece) {
      MapOptions search = options.search;
      search.technology = technology;
      search.effort = options.asDrawn ? Effort::Quick : search.effort;
      search.timeShare *= sizes[piece] / total;
      if (!isWhole())
        search.workShare *= std::sqrt(sizes[piece] / total);
      mapper.build(demands[piece], groupOfPiece[piece], std::move(search));
    }
    llvm::append_range(gates.gates, cells);
    mapper.finish();
    if (!options.asDrawn)
      gates.bypassDoubleInverters();
    gates.removeUnreadGates();
  }

  LogicGraph graph;
  const std::vector<unsigned> groupOfPiece;
  const BuildOptions &options;
  const Technology technology;
  /// By piece.
  std::vector<std::vector<Demand>> demands;
  std::vector<Net> sourceNets{kGround, kSupply};
  Signal possible = Signal::constant(true);
  Signal possibleOrReset = Signal::constant(true);
  StateList listed;
  GateNetwork gates;
  Circuit circuit;
};

} // namespace

Circuit buildCircuit(Design design, const BuildOptions &options) {
  // Constants and unused outputs take away much of what is drawn, but not this much.
  checkDrawnGates(design, 10 * kMaxBuiltGates);
  return CircuitBuilder(cutIntoPieces(std::move(design), options), options).run();
}

} // namespace gatec::discrete
