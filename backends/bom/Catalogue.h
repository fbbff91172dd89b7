#pragma once

#include "ir/Llvm.h"

#include <array>

namespace gatec::bom {

/// The job that a bought part does.
enum class Role : uint8_t {
  Nmos,
  Pmos,
  Npn,
  PullUp,
  BaseResistor,
  CollectorResistor,
  Led,
  LedResistor,
  Button,
  ButtonResistor,
  Link,
  Decoupling,
  Bulk,
  Chip,
};
constexpr size_t kRoleCount = static_cast<size_t>(Role::Chip) + 1;

/// As the parts file spells it: "led_resistor".
StringRef roleKey(Role role);
/// "N-channel MOSFET"
StringRef roleTitle(Role role);

/// Typical figures from a MOSFET's data sheet, as magnitudes.
struct MosfetFigures {
  double thresholdVolts = 0;
  /// With 5 V on the gate.
  double onOhms = 0;
  double inputPicofarads = 0;
  double outputPicofarads = 0;
  double reversePicofarads = 0;
};

struct Item {
  std::string value;
  /// In KiCad's libraries.
  std::string footprint;
  /// The part number at LCSC and JLCPCB, if known.
  std::string lcsc;
  /// A transistor's terminals, from pin 1: "GSD".
  std::string pins;
  MosfetFigures figures;
};

/// What to buy for each role.
struct Catalogue {
  std::array<Item, kRoleCount> items;

  const Item &operator[](Role role) const { return items[static_cast<size_t>(role)]; }
  Item &operator[](Role role) { return items[static_cast<size_t>(role)]; }

  static Catalogue surfaceMount();
  static Catalogue throughHole();
};

/// "4.7k" or "4k7" in ohms, or nothing if it is not a resistance.
std::optional<double> parseResistance(StringRef value);

} // namespace gatec::bom
