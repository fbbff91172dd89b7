#pragma once

// The 74xx, 4000-series and memory chips, by pin number and data-sheet function.

#include "ir/Builder.h"

namespace gatec::chips {

enum class PinRole : uint8_t {
  Input,
  Output,
  TriState,
  OpenCollector, ///< Drives 0 or floats.
  Bidirectional, ///< Read, and driven as a tri-state output.
  Switched,      ///< One side of an analogue switch. See Socket::join.
  Supply,
  Ground,
  Unused,
};

struct Pin {
  unsigned number = 0;
  PinRole role = PinRole::Unused;
  /// Which of the package's like parts it belongs to, from 1; 0 if they share it.
  unsigned unit = 0;
  /// "CLR", or "D" for D3.
  StringRef signal;
  /// 3 for D3.
  std::optional<unsigned> index;
  bool activeLow = false;

  bool isRead() const { return role == PinRole::Input || role == PinRole::Bidirectional; }
  bool isDriven() const { return role >= PinRole::Output && role <= PinRole::Bidirectional; }
  /// "2D3" or "~CLR", for messages and pictures.
  std::string name() const;
};

/// What a chip is plugged into. All values are one bit wide.
class Socket {
public:
  virtual ~Socket() = default;
  /// The level on a pin. The socket decides what an unwired one reads as.
  virtual Value read(const Pin &pin) = 0;
  /// Called once for each driven pin. `level` is x while the chip lets go of it.
  virtual void drive(const Pin &pin, Value level) = 0;
  /// An analogue switch between two Switched pins, which conducts both ways while `closed` is 1.
  virtual void join(const Pin &a, const Pin &b, Value closed) = 0;

  /// Names the chip's registers and memory, such as "U7".
  std::string reference;
  /// What a memory chip holds at power-up. Null for all zeros.
  std::shared_ptr<const MemoryImage> image;
};

class Unit;

struct Chip {
  /// "74161", "741G08", "4011" or "28C16".
  StringRef name;
  /// In pin order, for the dual-in-line package or, where there is none, the small-outline one.
  std::vector<Pin> pins;
  /// Lowers one of the package's like parts.
  void (*function)(Unit &unit) = nullptr;

  const Pin &pin(unsigned number) const { return pins[number - 1]; }
  /// How many pins carry `signal`. A memory's address is "A" and its data "DQ".
  unsigned count(StringRef signal) const;
  bool isMemory() const { return count("DQ") != 0; }
  /// A ROM, EPROM, EEPROM or flash chip, which is of no use without an image.
  bool needsImage = false;

  void lower(Builder &builder, Socket &socket) const;
};

/// The chip that a part's value names, in any maker's prefix, family or package suffix:
/// "SN74HCT161N", "CD4011BE", "74LVC1G08", "AT28C16-15PC".
std::optional<Chip> findChip(StringRef value);

/// Whether a value is the number of some 74xx or 4000-series chip, in the table or not.
bool isLogicPartNumber(StringRef value);

/// The name of every chip.
std::vector<StringRef> chipNames();

} // namespace gatec::chips
