#include "passes/discrete/Absorb.h"

namespace gatec::discrete {
namespace {

class GateAbsorber {
public:
  GateAbsorber(GateNetwork &network, const Technology &technology)
      : network(network), gates(network.gates), technology(technology), driver(network.drivers()),
        readers(driver.size()), sharesTransistors(gates.size()) {
    for (const TransistorPort &port : network.shell.ports)
      for (Net net : port.nets)
        ++readers[net];
    for (int index = 0; const Gate &gate : gates)
      survey(index++, gate);
  }

  void run() {
    for (size_t index = 0, count = gates.size(); index < count; ++index)
      while (gates[index].stores() && canAbsorb(gates[index]))
        absorb(index);
    network.removeUnreadGates();
  }

private:
  void survey(int index, const Gate &gate) {
    for (Net net : gatesOf(gate.formula))
      ++readers[net];
    for (const MappedSwitch &part : gate.pullUp)
      readers[part.gate] += !llvm::is_contained(gatesOf(gate.formula), part.gate);
    for (Net net : {gate.control, gate.controlInverse, gate.clear, gate.set})
      if (net != kNoNet)
        ++readers[net];
    for (const MappedSwitch &part : llvm::concat<const MappedSwitch>(gate.pullDown, gate.pullUp))
      if (const int owner = driver[part.source]; owner >= 0 && owner != index)
        sharesTransistors[index] = sharesTransistors[owner] = true;
    if (gate.isInverter() || gate.stores())
      noteInverses(gate.stores() ? gate.inverse : gate.formula.gate, gate.output, gate.group);
  }

  void noteInverses(Net a, Net b, unsigned group) {
    inverses.try_emplace({a, group}, b);
    inverses.try_emplace({b, group}, a);
  }

  bool canAbsorb(const Gate &cell) const {
    const Net data = cell.formula.gate;
    if (!cell.formula.parts.empty() || driver[data] < 0 || readers[data] != 1)
      return false;
    const Gate &gate = gates[driver[data]];
    if (gate.kind != Gate::Kind::Stage || gate.group != cell.group ||
        sharesTransistors[driver[data]] || (cell.clear != kNoNet && cell.set != kNoNet))
      return false;
    // A layout that beats the formula's own would be lost.
    if (!gate.pullDown.empty() &&
        gate.pullDown.size() + gate.pullUp.size() <
            gatesOf(gate.formula).size() * (technology.complementary ? 2 : 1))
      return false;
    // Storing the inverse turns a set, which lengthens the pull-up, into a clear, which lengthens
    // the pull-down.
    return seriesLength(gate.formula) + 1 + (cell.set != kNoNet) <= technology.seriesDown &&
           std::max(seriesLength(dualOf(gate.formula)), cell.kind == Gate::Kind::Latch ? 2U : 1U) +
                   1 + (cell.clear != kNoNet) <=
               technology.seriesUp;
  }

  Net inverseOf(Net net, unsigned group) {
    if (net == kNoNet)
      return net;
    if (!inverses.count({net, group})) {
      gates.push_back({Gate::Kind::Stage, network.shell.addNet(), switchOn(net), group});
      noteInverses(net, gates.back().output, group);
    }
    return inverses[{net, group}];
  }

  void absorb(size_t index) {
    const Net set = inverseOf(gates[index].clear, gates[index].group);
    const Net clear = inverseOf(gates[index].set, gates[index].group);
    Gate &cell = gates[index];
    cell.formula = gates[driver[cell.formula.gate]].formula;
    std::swap(cell.output, cell.inverse);
    cell.set = set;
    cell.clear = clear;
  }

  GateNetwork &network;
  std::vector<Gate> &gates;
  const Technology &technology;
  const std::vector<int> driver;
  std::vector<unsigned> readers;
  std::vector<bool> sharesTransistors;
  llvm::DenseMap<std::pair<Net, unsigned>, Net> inverses;
};

} // namespace

void absorbGatesIntoCells(GateNetwork &network, const Technology &technology) {
  GateAbsorber(network, technology).run();
}

} // namespace gatec::discrete
