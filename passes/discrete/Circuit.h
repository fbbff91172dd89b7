#pragma once

// A design as parts to solder: what the parts list, SPICE and KiCad writers read.

#include "ir/Netlist.h"
#include "ir/TransistorNetwork.h"
#include "passes/discrete/Family.h"

namespace gatec::discrete {

/// One copy of a subcircuit. Group 0 is the top.
struct Group {
  /// "alu.adder_2"
  std::string path;
  /// "adder"
  std::string circuit;
  /// The group that holds it, which comes earlier.
  unsigned parent = 0;
};

/// A gate or a storage cell.
struct Block {
  /// The devices that drive one net.
  struct Driver {
    Net output = kGround;
    Stage devices;
  };
  /// "NAND2", "AOI21", "flip-flop with clear"
  std::string kind;
  unsigned group = 0;
  bool stores = false;
  std::vector<Net> inputs;
  std::vector<Net> outputs;
  /// Empty for a part of a Package.
  std::vector<Driver> drivers;
};

/// A logic chip.
struct Package {
  struct Pin {
    std::string name;
    bool isOutput = false;
    /// Absent for a pin that is left open.
    std::optional<Net> net;
  };
  /// "74HC00"
  std::string name;
  unsigned group = 0;
  /// From pin 1.
  std::vector<Pin> pins;
};

struct Circuit {
  Family family = Family::Cmos;
  /// A resistor's `source` is the end that feeds it. A base resistor names the base as its `gate`.
  TransistorNetwork network;
  std::vector<Package> packages;
  std::vector<Block> blocks;
  std::vector<Group> groups;
  /// RAM that is left to a chip. Its signals are ports of the kind kMemoryKind.
  std::vector<Memory> memoryChips;
  /// What the person who builds it has to know.
  std::vector<std::string> notes;
};

constexpr const char *kMemoryKind = "memory";

} // namespace gatec::discrete
