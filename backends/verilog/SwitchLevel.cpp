#include "backends/verilog/SwitchLevel.h"

#include "backends/verilog/Expression.h"
#include "backends/verilog/LineWriter.h"
#include "ir/MixedCircuit.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::verilog {
namespace {

/// Verilog's `nmos` passes a value one way only. This finds the ways in which each device lies on
/// a path from a rail or an input to a net that something reads.
class FlowFinder {
public:
  enum Flow : uint8_t { ToDrain = 1, ToSource = 2, BothWays = 3 };

  explicit FlowFinder(const TransistorNetwork &network)
      : flows(network.devices.size()), network(network), channels(network.netNames.size()),
        driven(channels.size()), read(channels.size()), onPath(channels.size()) {
    driven[kGround] = driven[kSupply] = true;
    for (const TransistorPort &port : network.ports)
      for (Net net : port.nets)
        (port.isInput() ? driven : read)[net] = true;
    for (uint32_t index = 0; const Device &device : network.devices) {
      read[device.gate] = true;
      channels[device.drain].push_back(index);
      channels[device.source].push_back(index++);
    }
  }

  void trace(const Stage &stage) {
    budget = kMaxStepsInStage;
    for (uint32_t index : stage)
      for (Net end : {network.devices[index].source, network.devices[index].drain})
        if (driven[end])
          cross(index, end);
    if (budget == 0)
      for (uint32_t index : stage)
        flows[index] = BothWays;
  }

  std::vector<uint8_t> flows;

private:
  static constexpr unsigned kMaxStepsInStage = 4096;

  /// Returns whether a net that is read lies beyond the device.
  bool cross(uint32_t index, Net from) {
    const Device &device = network.devices[index];
    const Net to = from == device.source ? device.drain : device.source;
    if (driven[to] || onPath[to] || budget == 0)
      return false;
    --budget;
    bool useful = read[to];
    onPath[to] = true;
    for (uint32_t next : channels[to])
      useful |= cross(next, to);
    onPath[to] = false;
    if (useful)
      flows[index] |= to == device.drain ? ToDrain : ToSource;
    return useful;
  }

  const TransistorNetwork &network;
  std::vector<SmallVector<uint32_t, 4>> channels;
  std::vector<bool> driven, read, onPath;
  unsigned budget = 0;
};

class SwitchWriter {
public:
  SwitchWriter(const TransistorNetwork &network, raw_ostream &stream)
      : network(network), out(stream), nets(network.netNames.size()) {}

  void run() {
    writeHeader();
    out.indent = 2;
    declareNets();
    FlowFinder finder(network);
    for (const Stage &stage : network.stages()) {
      finder.trace(stage);
      out.gap();
      for (uint32_t index : stage)
        writeDevice(network.devices[index], finder.flows[index]);
    }
    out.gap();
    for (const auto &[pin, net] : aliases)
      out.line("assign " + pin + " = " + nets[net] + ";");
    out.indent = 0;
    out.line("endmodule");
  }

private:
  void writeHeader() {
    SmallVector<StringRef> labels;
    for (const Port &port : network.ports)
      labels.push_back(port.name);
    const InterfaceNames names = interfaceNames(network.name, labels);
    out.line("module " + names.module + " (");
    for (auto [port, identifier] : llvm::zip(network.ports, names.ports)) {
      scope.reserve(identifier);
      out.verbatim((port.isInput() ? "    input  wire " : "    output wire ") + range(port.width) +
                   identifier + (&port == &network.ports.back() ? "" : ","));
    }
    out.line(");");
    for (const Direction direction : {Direction::Input, Direction::Output})
      for (auto [port, identifier] : llvm::zip(network.ports, names.ports))
        if (port.direction == direction)
          namePortNets(port, identifier);
  }

  /// A simulator is slow to wake a transistor on one bit of a bus, so each bit has its own net.
  void namePortNets(const TransistorPort &port, const std::string &identifier) {
    for (unsigned bit = 0; bit < port.width; ++bit) {
      const Net net = port.nets[bit];
      const std::string pin = port.width == 1 ? identifier : sliceText(identifier, bit, 1);
      if (!isRail(net) && nets[net].empty() && (port.isInput() || port.width == 1))
        nets[net] = pin;
      else if (port.isOutput())
        aliases.emplace_back(pin, net);
    }
  }

  void declareNets() {
    nets[kGround] = scope.claim("GND");
    nets[kSupply] = scope.claim("VDD");
    out.line("supply0 " + nets[kGround] + ";");
    out.line("supply1 " + nets[kSupply] + ";");
    std::vector<bool> used(nets.size());
    for (const Device &device : network.devices)
      used[device.gate] = used[device.drain] = used[device.source] = true;
    for (const auto &alias : aliases)
      used[alias.second] = true;
    std::vector<StringRef> wires;
    for (Net net = 0; net < nets.size(); ++net)
      if (nets[net].empty() && used[net])
        wires.emplace_back(nets[net] = scope.claim(network.netNames[net], "n" + llvm::utostr(net)));
    if (!wires.empty())
      out.line("wire " + llvm::join(wires, ", ") + ";");
  }

  void writeDevice(const Device &device, uint8_t flow) {
    const std::string name = " " + scope.claim(device.reference, "device") + " (";
    const bool backwards = flow == FlowFinder::ToSource || isRail(device.drain);
    const Net to = backwards ? device.source : device.drain;
    const Net from = backwards ? device.drain : device.source;
    const std::string channel = nets[to] + ", " + nets[from];
    if (device.kind == Device::Kind::Diode)
      fail("unsupported-part", device.place,
           "Verilog has no primitive for the diode " + device.reference);
    if (device.kind == Device::Kind::Resistor && isRail(from))
      return out.line((from == kSupply ? "pullup" : "pulldown") + name + nets[to] + ");");
    if (device.kind == Device::Kind::Resistor)
      return out.line("rtran" + name + channel + ");");
    const bool onWhenHigh = device.kind == Device::Kind::Nmos || device.kind == Device::Kind::Npn;
    const char *primitive = flow == FlowFinder::BothWays ? (onWhenHigh ? "tranif1" : "tranif0")
                                                         : (onWhenHigh ? "nmos" : "pmos");
    out.line(primitive + name + channel + ", " + nets[device.gate] + ");");
  }

  const TransistorNetwork &network;
  LineWriter out;
  IdentifierScope scope;
  std::vector<std::string> nets;
  /// Output bits whose net has another name.
  std::vector<std::pair<std::string, Net>> aliases;
};

} // namespace

void writeTransistors(const TransistorNetwork &network, raw_ostream &out) {
  SwitchWriter(network, out).run();
}

} // namespace gatec::verilog
