#pragma once

// A board halfway to logic: its chips and ports are cells already, and its discrete devices are
// still a network. frontend/kicad makes one, and passes/recover finishes it.

#include "ir/Netlist.h"
#include "ir/TransistorNetwork.h"

namespace gatec {

/// The delays of a board, in units of one transistor stage.
constexpr unsigned kGateChipDelay = 2;
constexpr unsigned kStoringChipDelay = 6;
/// A capacitor behind a series resistor: long enough for a pulse to pass through a few chips.
constexpr unsigned kCapacitorDelay = 24;
/// A capacitor that a pull resistor charges: long enough to reset a board.
constexpr unsigned kChargingDelay = 120;

struct MixedCircuit {
  /// What a Device does not say.
  struct DeviceDetail {
    double ohms = 0;
    /// A switch contact, which stands in the network as a MOSFET.
    bool isContact = false;
    /// A MOSFET whose body is tied to its source.
    bool hasBodyDiode = false;
    PartId part = 0;
    uint32_t scope = 0;
  };

  /// A cell that drives a net.
  struct Driver {
    Value value = kNoValue;
    bool canFloat = false;
  };

  struct NetDetail {
    /// If any cell reads the net, a Wire that has no driver yet.
    Value level = kNoValue;
    SmallVector<Driver, 1> drivers;
    /// The time for which a capacitor holds it back, and the rail at which that starts it.
    unsigned lag = 0;
    Net startsAt = kGround;
  };

  /// One module, whose scopes are the sheets.
  Design design;
  TransistorNetwork network;
  /// One for each device of `network`, and one for each of its nets.
  std::vector<DeviceDetail> devices;
  std::vector<NetDetail> nets;
};

inline bool isRail(Net net) { return net == kGround || net == kSupply; }

} // namespace gatec
