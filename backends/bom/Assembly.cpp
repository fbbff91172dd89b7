#include "backends/bom/Assembly.h"

#include "backends/Identifiers.h"

#include <llvm/ADT/Sequence.h>

namespace gatec::bom {
namespace {

constexpr size_t kTransistorsPerCapacitor = 48;
constexpr size_t kLongestHeader = 20;

/// Errs towards yes: "GND", "VBAT", "+3V3", "5V".
bool looksLikeRail(StringRef name) {
  const std::string capitals = name.upper();
  const StringRef word = StringRef(capitals).ltrim("+-");
  const StringRef rails[] = {"GROUND", "EARTH", "BATT", "VBAT", "VBUS", "VDC", "VEE", "V+", "V-"};
  const StringRef stems[] = {"GND", "VCC", "VDD", "VSS"};
  const StringRef unit = word.ltrim("0123456789.");
  return llvm::is_contained(rails, word) || (unit != word && unit.startswith("V")) ||
         llvm::any_of(stems, [&](StringRef stem) { return word.take_front(4).contains(stem); });
}

/// KiCad reads braces, slashes and ".." in a label as markup, and a signal must not pass for a
/// rail.
std::string asLabel(StringRef name) {
  const bool isPlain = !name.empty() && name == name.trim() && !name.contains("..") &&
                       name.find_first_of("{}/\\\"$") == StringRef::npos &&
                       llvm::none_of(name, [](unsigned char c) { return c < ' '; });
  const std::string label = isPlain ? name.str() : legalIdentifier(name, "n");
  return looksLikeRail(label) ? label + "_" : label;
}

Figure::Column columnOf(uint32_t component) { return {{component}}; }

class Assembler {
public:
  Assembler(const discrete::Circuit &circuit, const Catalogue &catalogue)
      : circuit(circuit),
        catalogue(catalogue), result{circuit.network.name,
                                     std::vector<std::string>(circuit.network.netNames.size())} {
    result.groups = circuit.groups;
    name(kGround, "GND");
    name(kSupply, "VCC");
  }

  Assembly run() {
    addLogic();
    addHeaders("power", {kSupply, kGround}, PinKind::Passive);
    result.figures.push_back({"", {}, {columnOf(addTwoPin(Role::Bulk, kSupply, kGround))}});
    for (Direction direction : {Direction::Input, Direction::Output})
      addPorts(direction);
    nameOtherNets();
    return std::move(result);
  }

private:
  void name(Net net, const std::string &wanted) {
    std::string &given = result.netNames[net] = wanted;
    for (unsigned &copies = taken[wanted]; copies++ && taken.count(given);)
      given = formatv("{0}_{1}", wanted, copies);
    taken.try_emplace(given, 1);
  }

  void nameOtherNets() {
    std::vector<Net> order;
    for (const discrete::Block &block : circuit.blocks)
      llvm::append_range(order, block.outputs);
    for (const discrete::Block &block : circuit.blocks)
      for (const discrete::Block::Driver &driver : block.drivers)
        order.push_back(driver.output);
    llvm::append_range(order, llvm::seq<Net>(0, result.netNames.size()));
    const std::vector<std::string> &own = circuit.network.netNames;
    for (unsigned number = 0; Net net : order)
      if (result.netNames[net].empty())
        name(net, net < own.size() && !own[net].empty() ? legalIdentifier(own[net], "n")
                                                        : "n" + std::to_string(++number));
  }

  Net addNet() {
    result.netNames.emplace_back();
    return result.netNames.size() - 1;
  }

  uint32_t add(StringRef prefix, Symbol symbol, StringRef title, Item item,
               std::vector<Component::Pin> pins) {
    result.components.push_back({formatv("{0}{1}", prefix, ++counts[prefix]), symbol, title.str(),
                                 std::move(item), std::move(pins)});
    return result.components.size() - 1;
  }

  uint32_t addTwoPin(Role role, Net top, Net bottom) {
    auto addAs = [&](StringRef prefix, Symbol symbol) {
      const bool isLed = symbol == Symbol::Led;
      return add(prefix, symbol, roleTitle(role), catalogue[role],
                 {{isLed ? "2" : "1", isLed ? "A" : "", top},
                  {isLed ? "1" : "2", isLed ? "K" : "", bottom}});
    };
    switch (role) {
    case Role::Led: return addAs("D", Symbol::Led);
    case Role::Button: return addAs("SW", Symbol::Button);
    case Role::Decoupling:
    case Role::Bulk: return addAs("C", Symbol::Capacitor);
    default: return addAs("R", Symbol::Resistor);
    }
  }

  uint32_t addDevice(const Device &device) {
    const Role role = roleOf(device, circuit.family);
    if (!device.isTransistor())
      return addTwoPin(role, device.source, device.drain);
    const Item &item = catalogue[role];
    auto pin = [&](char ofMosfet, char ofNpn, Net net) {
      const char letter = role == Role::Npn ? ofNpn : ofMosfet;
      return Component::Pin{std::to_string(item.pins.find(letter) + 1),
                            {letter},
                            net,
                            ofMosfet == 'G' ? PinKind::Input : PinKind::Passive};
    };
    std::vector pins{pin('D', 'C', device.drain), pin('S', 'E', device.source),
                     pin('G', 'B', device.gate)};
    if (role == Role::Pmos)
      std::swap(pins[0], pins[1]);
    const Symbol symbol = role == Role::Npn    ? Symbol::Npn
                          : role == Role::Pmos ? Symbol::Pmos
                                               : Symbol::Nmos;
    return add("Q", symbol, roleTitle(role), item, std::move(pins));
  }

  void addLogic() {
    for (const discrete::Block &block : circuit.blocks) {
      Figure figure{block.kind, block.group};
      const size_t before = result.components.size();
      for (const discrete::Block::Driver &driver : block.drivers) {
        figure.columns.push_back({{}, driver.output});
        for (uint32_t device : driver.devices)
          figure.columns.back().components.push_back(addDevice(circuit.network.devices[device]));
      }
      if (!figure.columns.empty())
        addDecoupled(std::move(figure), result.components.size() - before);
    }
    for (const discrete::Package &package : circuit.packages) {
      std::vector<Component::Pin> pins;
      for (const discrete::Package::Pin &pin : package.pins)
        pins.push_back({std::to_string(pins.size() + 1), pin.name, pin.net,
                        pin.isOutput                             ? PinKind::Output
                        : pin.name == "VCC" || pin.name == "GND" ? PinKind::Power
                                                                 : PinKind::Input});
      const uint32_t chip = add("U", Symbol::Chip, roleTitle(Role::Chip),
                                {package.name, catalogue[Role::Chip].footprint}, std::move(pins));
      addDecoupled({"", package.group, {columnOf(chip)}}, kTransistorsPerCapacitor);
    }
  }

  /// A net has one name, so a port that is also a rail or another port hangs on it by a link.
  Net netOfPin(const TransistorPort &port, unsigned bit) {
    const Net inner = port.nets[bit];
    const Net net = result.netNames[inner].empty() ? inner : addNet();
    name(net, asLabel(port.bitName(bit)));
    if (net != inner) {
      const uint32_t link =
          inner == kGround ? addTwoPin(Role::Link, net, inner) : addTwoPin(Role::Link, inner, net);
      result.figures.push_back({"link", {}, {columnOf(link)}});
    }
    return net;
  }

  void addPorts(Direction direction) {
    std::vector<Net> pins;
    std::vector<Net> memory;
    for (const TransistorPort &port : circuit.network.ports)
      for (unsigned bit = 0; port.direction == direction && bit < port.width; ++bit) {
        if (port.kind == "button")
          addButton(netOfPin(port, bit), port.rest.value >> bit & 1);
        else if (!isIndicator(port))
          (port.kind == discrete::kMemoryKind ? memory : pins).push_back(netOfPin(port, bit));
      }
    const bool isInput = direction == Direction::Input;
    // On the board, it is the header that drives an input.
    const PinKind kind = isInput ? PinKind::Output : PinKind::Input;
    addHeaders(isInput ? "inputs" : "outputs", pins, kind);
    addHeaders(isInput ? "from memory" : "to memory", memory, kind);
    for (const TransistorPort &port : circuit.network.ports)
      for (unsigned bit = 0; !isInput && isIndicator(port) && bit < port.width; ++bit)
        addLed(port.nets[bit], asLabel(port.bitName(bit)));
  }

  void addHeaders(StringRef title, ArrayRef<Net> nets, PinKind kind) {
    for (; !nets.empty(); nets = nets.drop_front(std::min(nets.size(), kLongestHeader))) {
      std::vector<Component::Pin> pins;
      for (Net net : nets.take_front(kLongestHeader))
        pins.push_back({std::to_string(pins.size() + 1), "", net, kind});
      const Item item{
          formatv("Conn_01x{0:d2}", pins.size()),
          formatv("Connector_PinHeader_2.54mm:PinHeader_1x{0:d2}_P2.54mm_Vertical", pins.size())};
      const uint32_t header = add("J", Symbol::Header, "pin header", item, std::move(pins));
      result.figures.push_back({title.str(), {}, {columnOf(header)}});
    }
  }

  void addButton(Net net, bool restsHigh) {
    const uint32_t upper = addTwoPin(restsHigh ? Role::ButtonResistor : Role::Button, kSupply, net);
    const uint32_t lower = addTwoPin(restsHigh ? Role::Button : Role::ButtonResistor, net, kGround);
    result.figures.push_back({"button", {}, {{{upper, lower}, net}}});
  }

  void addLed(Net signal, const std::string &label) {
    const Net anode = addNet();
    name(anode, label);
    const Net cathode = addNet();
    std::vector parts{addTwoPin(Role::LedResistor, kSupply, anode),
                      addTwoPin(Role::Led, anode, cathode)};
    if (circuit.family == discrete::Family::Rtl) {
      const Net base = addNet();
      parts.push_back(addTwoPin(Role::BaseResistor, signal, base));
      parts.push_back(addDevice({Device::Kind::Npn, base, cathode, kGround}));
    } else {
      parts.push_back(addDevice({Device::Kind::Nmos, signal, cathode, kGround}));
    }
    result.figures.push_back({"", {}, {{parts, anode}}});
  }

  /// Each subcircuit starts with a capacitor, and gets another whenever the last has its share.
  void addDecoupled(Figure figure, size_t load) {
    if (figure.group != decoupledGroup || decoupledLoad >= kTransistorsPerCapacitor) {
      const uint32_t capacitor = addTwoPin(Role::Decoupling, kSupply, kGround);
      result.figures.push_back({"", figure.group, {columnOf(capacitor)}});
      decoupledGroup = figure.group;
      decoupledLoad = 0;
    }
    decoupledLoad += load;
    result.figures.push_back(std::move(figure));
  }

  const discrete::Circuit &circuit;
  const Catalogue &catalogue;
  Assembly result;
  llvm::StringMap<unsigned> counts;
  llvm::StringMap<unsigned> taken;
  std::optional<unsigned> decoupledGroup;
  size_t decoupledLoad = 0;
};

} // namespace

Assembly assemble(const discrete::Circuit &circuit, const Catalogue &catalogue) {
  return Assembler(circuit, catalogue).run();
}

bool isIndicator(const Port &port) {
  return port.isOutput() &&
         (port.kind == "led" || port.kind == "rgb-led" || port.kind == "seven-segment");
}

Role roleOf(const Device &device, discrete::Family family) {
  switch (device.kind) {
  case Device::Kind::Nmos: return Role::Nmos;
  case Device::Kind::Pmos: return Role::Pmos;
  case Device::Kind::Npn: return Role::Npn;
  default: break;
  }
  if (family != discrete::Family::Rtl)
    return Role::PullUp;
  return device.gate == device.drain ? Role::BaseResistor : Role::CollectorResistor;
}

} // namespace gatec::bom
