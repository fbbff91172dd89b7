#pragma once

#include "ir/Diagnostic.h"
#include "ir/portable/Word.h"

namespace gatec {

enum class Direction : uint8_t { Input, Output };

/// `Port::kind` of an ordinary pin. Other kinds name the drawn part: "button", "led" and so on.
constexpr const char *kPinKind = "pin";
/// `Port::kind` of the one input that stands for every Clock part. It starts low and toggles on
/// each tick. It is no column of any table.
constexpr const char *kClockKind = "clock";

/// What users see of a port. All three forms of the IR share it.
struct Port {
  /// Unique among the ports of one circuit.
  std::string name;
  Direction direction = Direction::Input;
  unsigned width = 1;
  std::string kind = kPinKind;
  Place place;
  /// What an input holds until it is set.
  Word rest;

  bool isInput() const { return direction == Direction::Input; }
  bool isOutput() const { return direction == Direction::Output; }
  bool isPin() const { return kind == kPinKind; }
  bool isClock() const { return kind == kClockKind; }
  /// "sum[3]", or just the name of a one-bit port.
  std::string bitName(unsigned bit) const {
    return width == 1 ? name : formatv("{0}[{1}]", name, bit).str();
  }
};

} // namespace gatec
