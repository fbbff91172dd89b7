// The mapper gives NAND gates. Clusters of them that make an AND, OR, NOR or XOR become that one
// gate, for each kind of chip whose use lowers the number of packages.

#include "passes/discrete/Packages.h"

#include "passes/discrete/Cells.h"
#include "passes/discrete/Devices.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::discrete {
namespace {

struct PackageType {
  const char *name;
  const char *gateKind;
  /// A pin is its gate's number and then its role; "-" is not connected. GND and VCC are left out.
  const char *pins;

  unsigned gateCount() const { return StringRef(pins).count('Y'); }
};

constexpr const char *kQuadPins = "1A 1B 1Y 2A 2B 2Y 3Y 3A 3B 4Y 4A 4B";
/// Wider gates come first, since a spare one can stand in for a narrower one.
constexpr PackageType kPackageTypes[] = {
    {"74HC20", "NAND4", "1A 1B - 1C 1D 1Y 2Y 2A 2B - 2C 2D"},
    {"74HC10", "NAND3", "1A 1B 2A 2B 2C 2Y 3Y 3A 3B 3C 1Y 1C"},
    {"74HC00", "NAND2", kQuadPins},
    {"74HC02", "NOR2", "1Y 1A 1B 2Y 2A 2B 3A 3B 3Y 4A 4B 4Y"},
    {"74HC08", "AND2", kQuadPins},
    {"74HC32", "OR2", kQuadPins},
    {"74HC86", "XOR2", kQuadPins},
    {"74HC04", "NOT", "1A 1Y 2A 2Y 3A 3Y 4Y 4A 5Y 5A 6Y 6A"},
    // A is data, B the clock, C clear and D set; Z is the inverse.
    {"74HC74", "flip-flop", "1C 1A 1B 1D 1Y 1Z 2Z 2Y 2D 2B 2A 2C"},
    // B is the inverted enable.
    {"74HC125", "tri-state driver", "1B 1A 1Y 2B 2A 2Y 3Y 3A 3B 4Y 4A 4B"},
};

std::string pinTitle(const PackageType &type, StringRef pin) {
  const StringRef kind = type.gateKind;
  const size_t role = StringRef("ABCDYZ").find(pin.back());
  constexpr const char *kFlipFlopRoles[] = {"D", "CLK", "~{CLR}", "~{PRE}", "Q", "~{Q}"};
  if (kind == "flip-flop")
    return pin.front() + std::string(kFlipFlopRoles[role]);
  return kind == "tri-state driver" && role == 1 ? pin.front() + std::string("~{OE}") : pin.str();
}

/// What goes on the pins A, B, C and D.
std::vector<Net> packageInputs(const Gate &gate) {
  std::vector<Net> nets = gatesOf(gate.formula);
  if (gate.kind == Gate::Kind::TriState)
    nets.push_back(gate.controlInverse);
  if (gate.kind == Gate::Kind::FlipFlop)
    for (Net net : {gate.control, gate.clear, gate.set})
      nets.push_back(net == kNoNet ? kSupply : net);
  return nets;
}

/// Unused inputs are tied to a rail, and a gate's spare inputs to its last one.
Package wirePackage(const PackageType &type, ArrayRef<const Gate *> gates) {
  Package package{type.name, gates.front()->group};
  for (StringRef pin : llvm::split(type.pins, ' ')) {
    if (pin == "-") {
      package.pins.push_back({"NC"});
      continue;
    }
    Package::Pin wired{pinTitle(type, pin), pin.back() >= 'Y'};
    if (const size_t unit = pin.front() - '1'; unit < gates.size()) {
      const std::vector<Net> nets =
          wired.isOutput ? gates[unit]->outputs() : packageInputs(*gates[unit]);
      wired.net =
          nets[std::min<size_t>(pin.back() - (wired.isOutput ? 'Y' : 'A'), nets.size() - 1)];
    } else if (!wired.isOutput) {
      wired.net = kSupply;
    }
    package.pins.push_back(std::move(wired));
  }
  package.pins.insert(package.pins.begin() + 6, {"GND", false, kGround});
  package.pins.push_back({"VCC", false, kSupply});
  return package;
}

std::vector<Package> fillPackages(ArrayRef<Gate> gates) {
  std::map<unsigned, std::map<std::string, std::vector<const Gate *>>> waiting;
  for (const Gate &gate : llvm::reverse(gates))
    waiting[gate.group][gate.stores() ? "flip-flop" : describeGate(gate).kind].push_back(&gate);
  std::vector<Package> packages;
  for (auto &[group, byKind] : waiting)
    for (const PackageType &type : kPackageTypes) {
      const StringRef kind = type.gateKind;
      std::vector<std::string> fits{kind.str()};
      if (kind.startswith("NAND"))
        fits.insert(fits.end(), {kind == "NAND4" ? "NAND3" : "NAND2", "NAND2"});
      if (kind.startswith("N"))
        fits.emplace_back("NOT");
      while (!byKind[kind.str()].empty()) {
        std::vector<const Gate *> held;
        for (const std::string &fit : fits)
          for (auto &left = byKind[fit]; !left.empty() && held.size() < type.gateCount();
               left.pop_back())
            held.push_back(left.back());
        packages.push_back(wirePackage(type, held));
      }
    }
  return packages;
}

/// Replaces each cluster of gates that computes `table` of two nets by one gate like `model`.
class ClusterMerger {
public:
  explicit ClusterMerger(GateNetwork &network)
      : gates(network.gates), driver(network.drivers()), readers(driver.size()) {
    for (const TransistorPort &port : network.shell.ports)
      for (Net net : port.nets)
        ++readers[net];
    for (const Gate &gate : gates)
      for (Net net : gate.inputs())
        ++readers[net];
  }

  void merge(Gate &root, unsigned table, Gate::Kind kind, SwitchFormula::Kind shape) {
    std::vector<const Gate *> cluster{&root};
    while (root.kind == Gate::Kind::Stage && cluster.size() <= 5 && grow(cluster)) {
      const std::vector<Net> leaves = leavesOf(cluster);
      if (leaves.size() != 2 || llvm::is_contained(leaves, root.output) ||
          tableOf(root.output, leaves) != table)
        continue;
      root = {kind,
              root.output,
              {shape, kGround, {switchOn(leaves[0]), switchOn(leaves[1])}},
              root.group};
      return;
    }
  }

private:
  static std::vector<Net> leavesOf(ArrayRef<const Gate *> cluster) {
    std::vector<Net> leaves;
    for (const Gate *gate : cluster)
      for (Net net : gate->inputs())
        if (!llvm::is_contained(leaves, net) &&
            llvm::none_of(cluster.drop_front(), [&](const Gate *in) { return in->output == net; }))
          leaves.push_back(net);
    return leaves;
  }

  /// Adds a gate that only the cluster reads, choosing the one that leaves it the fewest inputs.
  bool grow(std::vector<const Gate *> &cluster) const {
    std::vector<const Gate *> best;
    for (Net net : leavesOf(cluster)) {
      const Gate *gate = driver[net] < 0 ? nullptr : &gates[driver[net]];
      const unsigned inside = llvm::count_if(
          cluster, [&](const Gate *in) { return llvm::is_contained(in->inputs(), net); });
      if (!gate || gate == cluster.front() || gate->kind != Gate::Kind::Stage ||
          gate->group != cluster.front()->group || inside != readers[net])
        continue;
      std::vector<const Gate *> grown = cluster;
      grown.push_back(gate);
      if (best.empty() || leavesOf(grown).size() < leavesOf(best).size())
        best = std::move(grown);
    }
    return !best.empty() && !(cluster = std::move(best)).empty();
  }

  unsigned tableOf(Net net, ArrayRef<Net> leaves) const {
    if (net == leaves[0] || net == leaves[1])
      return net == leaves[0] ? 0b1010 : 0b1100;
    const SwitchFormula &formula = gates[driver[net]].formula;
    const bool series = formula.kind == SwitchFormula::Kind::Series;
    unsigned conducts = series ? 0b1111 : 0;
    for (Net input : gatesOf(formula))
      conducts = series ? conducts & tableOf(input, leaves) : conducts | tableOf(input, leaves);
    return conducts ^ 0b1111;
  }

  std::vector<Gate> &gates;
  std::vector<int> driver;
  std::vector<unsigned> readers;
};

GateNetwork withMergedClusters(GateNetwork network, unsigned chosenKinds) {
  using Shape = SwitchFormula::Kind;
  constexpr std::tuple<unsigned, Gate::Kind, Shape> kMerges[] = {
      {0b0110, Gate::Kind::Xor, Shape::Parallel},
      {0b0001, Gate::Kind::Stage, Shape::Parallel},
      {0b1110, Gate::Kind::Buffered, Shape::Parallel},
      {0b1000, Gate::Kind::Buffered, Shape::Series}};
  for (const auto &[table, kind, shape] : kMerges) {
    if (chosenKinds & 1) {
      ClusterMerger merger(network);
      for (Gate &gate : llvm::reverse(network.gates))
        merger.merge(gate, table, kind, shape);
      network.removeUnreadGates();
    }
    chosenKinds >>= 1;
  }
  return network;
}

} // namespace

void buildFromPackages(const GateNetwork &gates, Circuit &circuit) {
  std::optional<GateNetwork> best;
  for (unsigned chosenKinds = 0; chosenKinds < 16; ++chosenKinds) {
    GateNetwork merged = withMergedClusters(gates, chosenKinds);
    for (const Gate &gate : std::exchange(merged.gates, {}))
      llvm::append_range(merged.gates,
                         gate.kind == Gate::Kind::Latch
                             ? expandStorageCell(gate, Family::Hc, merged.shell).stages
                             : std::vector{gate});
    std::vector<Package> packages = fillPackages(merged.gates);
    if (!best || packages.size() < circuit.packages.size()) {
      best = std::move(merged);
      circuit.packages = std::move(packages);
    }
  }
  for (const Gate &gate : best->gates)
    circuit.blocks.push_back(describeGate(gate));
  circuit.network = std::move(best->shell);
}

} // namespace gatec::discrete
