#pragma once

// Everything that goes on the board: the logic, and what it needs around it.

#include "backends/bom/Catalogue.h"
#include "passes/discrete/Circuit.h"

namespace gatec::bom {

enum class Symbol : uint8_t { Nmos, Pmos, Npn, Resistor, Capacitor, Led, Button, Header, Chip };

enum class PinKind : uint8_t { Passive, Input, Output, Power };

struct Component {
  struct Pin {
    std::string number;
    std::string name;
    /// Absent for a pin that is left open.
    std::optional<Net> net;
    PinKind kind = PinKind::Passive;
  };
  std::string reference;
  Symbol symbol = Symbol::Resistor;
  /// "pull-up resistor"
  std::string title;
  Item item;
  /// But for a header or chip: the end nearer to the supply, the other end, and then any gate or
  /// base.
  std::vector<Pin> pins;
};

/// Components that belong together in a drawing, such as a gate or an LED with its driver.
struct Figure {
  /// Components between the rails, or else one header or chip.
  struct Column {
    std::vector<uint32_t> components;
    /// The net that it drives, or that names it.
    std::optional<Net> output;
  };
  std::string title;
  /// The subcircuit of a gate. Absent for connectors, indicators and the supply.
  std::optional<unsigned> group;
  std::vector<Column> columns;
};

struct Assembly {
  std::string name;
  /// Unique, and each a plain KiCad label. A port's net has the port's name wherever it can.
  std::vector<std::string> netNames;
  std::vector<Component> components;
  std::vector<Figure> figures;
  std::vector<discrete::Group> groups;
};

/// Adds headers, buttons, LEDs with their drivers, and decoupling.
Assembly assemble(const discrete::Circuit &circuit, const Catalogue &catalogue);

/// Whether each bit of a port is an LED, with a transistor to drive it.
bool isIndicator(const Port &port);

/// The role of a device that buildCircuit() made.
Role roleOf(const Device &device, discrete::Family family);

} // namespace gatec::bom
