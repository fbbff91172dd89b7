#include "backends/spice/Spice.h"

#include "backends/Identifiers.h"
#include "backends/bom/Assembly.h"

#include <llvm/Support/Format.h>

namespace gatec {
namespace {

class SpiceWriter {
public:
  SpiceWriter(const discrete::Circuit &circuit, const bom::Catalogue &catalogue, raw_ostream &out)
      : circuit(circuit), network(circuit.network), catalogue(catalogue), out(out),
        names(network.netNames.size()) {
    // ngspice gives each of these a meaning of its own.
    for (const char *word : {"gnd", "time", "temper", "hertz", "params", "all"})
      scope.reserve(word);
    names[kSupply] = scope.claim("vdd");
    names[kGround] = scope.claim("vss");
  }

  void run() {
    const std::string title = legalIdentifier(network.name);
    out << "* " << title << ", from gatec. Ports: inputs, outputs, supply, ground.\n";
    writeModels();
    out << ".subckt " << title;
    writePorts();
    for (const Device &device : network.devices)
      writeDevice(device);
    writeLedDrivers();
    for (size_t index = 0; index < ties.size(); ++index)
      out << formatv("Vtie{0} {1} {2} 0\n", index + 1, ties[index].first, ties[index].second);
    out << ".ends\n";
  }

private:
  /// SPICE ignores case.
  std::string claim(StringRef label) {
    return scope.claim(StringRef(legalIdentifier(label, "n")).lower());
  }

  const std::string &name(Net net) {
    if (names[net].empty())
      names[net] = claim(network.netNames[net].empty() ? "n" + std::to_string(++unnamed)
                                                       : network.netNames[net]);
    return names[net];
  }

  std::string modelName(bom::Role role) const {
    return legalIdentifier(bom::roleKey(role).str() + "_" + catalogue[role].value);
  }

  /// A level-1 fit. With W = L = 1 m, the overlap capacitances are those of the whole part.
  void writeMosfetModel(bom::Role role) {
    constexpr double kGateVolts = 5;
    const bom::MosfetFigures &part = catalogue[role].figures;
    out << ".model " << modelName(role) << ' ' << bom::roleKey(role)
        << llvm::format(" (level=1 vto=%g kp=%.3g lambda=0.01 cgso=%gp cgdo=%gp cbd=%gp is=1p)\n",
                        role == bom::Role::Pmos ? -part.thresholdVolts : part.thresholdVolts,
                        1 / (part.onOhms * (kGateVolts - part.thresholdVolts)),
                        part.inputPicofarads - part.reversePicofarads, part.reversePicofarads,
                        part.outputPicofarads - part.reversePicofarads);
  }

  void writeModels() {
    if (circuit.family != discrete::Family::Rtl)
      writeMosfetModel(bom::Role::Nmos);
    if (network.count(Device::Kind::Pmos))
      writeMosfetModel(bom::Role::Pmos);
    if (circuit.family == discrete::Family::Rtl)
      out << ".model " << modelName(bom::Role::Npn)
          << " npn (is=10f bf=150 cje=4p cjc=3p tf=0.4n tr=200n)\n";
  }

  void writePorts() {
    constexpr unsigned kPortsPerLine = 8;
    unsigned count = 0;
    for (Direction direction : {Direction::Input, Direction::Output})
      for (const TransistorPort &port : network.ports)
        for (unsigned bit = 0; port.direction == direction && bit < port.width; ++bit) {
          const std::string pin = claim(port.bitName(bit));
          if (std::string &net = names[port.nets[bit]]; net.empty())
            net = pin;
          else
            ties.emplace_back(pin, net);
          out << (++count % kPortsPerLine ? " " : "\n+ ") << pin;
        }
    out << ' ' << names[kSupply] << ' ' << names[kGround] << '\n';
  }

  void writeDevice(const Device &device) {
    const std::string &drain = name(device.drain);
    const std::string &source = name(device.source);
    const bom::Role role = bom::roleOf(device, circuit.family);
    if (device.kind == Device::Kind::Resistor) {
      out << formatv("R{0} {1} {2} ", ++resistors, drain, source)
          << llvm::format("%g\n", bom::parseResistance(catalogue[role].value).value());
    } else if (device.kind == Device::Kind::Nmos || device.kind == Device::Kind::Pmos) {
      out << formatv("M{0} {1} {2} {3} {3} {4} w=1 l=1\n", ++transistors, drain, name(device.gate),
                     source, modelName(role));
    } else {
      out << formatv("Q{0} {1} {2} {3} {4}\n", ++transistors, drain, name(device.gate), source,
                     modelName(role));
    }
  }

  /// They load the logic, so they belong here, though the LEDs themselves are left out.
  void writeLedDrivers() {
    for (const TransistorPort &port : network.ports)
      for (unsigned bit = 0; bom::isIndicator(port) && bit < port.width; ++bit) {
        Device driver{Device::Kind::Nmos, port.nets[bit], addNode(port.bitName(bit) + " cathode")};
        if (circuit.family == discrete::Family::Rtl) {
          const Net base = addNode(port.bitName(bit) + " base");
          writeDevice({Device::Kind::Resistor, base, base, driver.gate});
          driver = {Device::Kind::Npn, base, driver.drain};
        }
        writeDevice(driver);
      }
  }

  Net addNode(StringRef label) {
    names.push_back(claim(label));
    return names.size() - 1;
  }

  const discrete::Circuit &circuit;
  const TransistorNetwork &network;
  const bom::Catalogue &catalogue;
  raw_ostream &out;
  IdentifierScope scope;
  std::vector<std::string> names;
  std::vector<std::pair<std::string, std::string>> ties;
  unsigned unnamed = 0;
  unsigned transistors = 0;
  unsigned resistors = 0;
};

} // namespace

void writeSpice(const discrete::Circuit &circuit, const bom::Catalogue &catalogue,
                raw_ostream &out) {
  SpiceWriter(circuit, catalogue, out).run();
}

} // namespace gatec
