#pragma once

#include "ir/LogicGraph.h"

namespace gatec {

/// A design's logic, with all four values of each output bit at hand.
struct PortLogic {
  explicit PortLogic(const Design &design);

  LogicGraph graph;
  /// Whether the outputs follow from the inputs alone, whatever the gate delays.
  bool isCombinational = false;

  /// As in Word: `value` is 0 where `undefined` is 1, and `floating` is 1 only there.
  struct Rails {
    Bits value;
    Bits undefined;
    Bits floating;
  };
  /// By port.
  std::vector<Rails> ports;
};

/// Whether any module holds a register, a latch or a RAM.
bool storesValues(const Design &design);

} // namespace gatec
