#pragma once

// The third form of the IR: discrete devices between nets.

#include "ir/Port.h"

namespace gatec {

/// An index into `TransistorNetwork::netNames`.
using Net = uint32_t;
constexpr Net kGround = 0;
constexpr Net kSupply = 1;

struct Device {
  enum class Kind : uint8_t { Nmos, Pmos, Npn, Pnp, Resistor, Diode };
  Kind kind = Kind::Nmos;
  /// The gate or base. A resistor or diode has none.
  Net gate = kGround;
  /// The drain, collector or anode.
  Net drain = kGround;
  /// The source, emitter or cathode.
  Net source = kGround;
  /// "Q12"
  std::string reference;
  Place place;

  bool isTransistor() const { return kind != Kind::Resistor && kind != Kind::Diode; }
};

struct TransistorPort : Port {
  /// Lowest bit first. An output may share its net with another port or a rail.
  std::vector<Net> nets;
};

/// Devices that are joined through their channels, away from the rails: a pull-up and a
/// pull-down network. The numbers index `TransistorNetwork::devices`.
using Stage = std::vector<uint32_t>;

struct TransistorNetwork {
  std::string name;
  std::vector<std::string> netNames{"GND", "VDD"};
  std::vector<Device> devices;
  std::vector<TransistorPort> ports;

  Net addNet(std::string netName = {}) {
    netNames.push_back(std::move(netName));
    return netNames.size() - 1;
  }
  size_t count(Device::Kind kind) const {
    return llvm::count_if(devices, [&](const Device &device) { return device.kind == kind; });
  }
  /// In the order of their first devices.
  std::vector<Stage> stages() const;
};

} // namespace gatec
