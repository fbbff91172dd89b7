#include "frontend/logisim/parts/TtlSocket.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::logisim {

using chips::PinRole;

TtlSocket::TtlSocket(PartBuilder &part, chips::Chip chip)
    : ops(part.ops()), chip(std::move(chip)), part(part) {
  reference = part.component.label();
}

void TtlSocket::plugIn(int height) {
  const int count = chip.pins.size();
  const Facing facing = part.facing();
  const bool hasPower = part.flag("VccGndPorts", false);
  part.body({0, -30, count * 10, height}, facing);
  ports.resize(count + 1);
  given = drawn = std::vector<Value>(count + 1, kNoValue);
  for (const chips::Pin &pin : chip.pins) {
    const bool isPower = pin.role == PinRole::Supply || pin.role == PinRole::Ground;
    if (pin.role == PinRole::Unused || (isPower && !hasPower))
      continue;
    const int number = pin.number;
    const Point at = 2 * number <= count ? Point{number * 20 - 10, height - 30}
                                         : Point{(count - number) * 20 + 10, -30};
    const PortRole role = !pin.isDriven() ? PortRole::Input
                          : pin.isRead()  ? PortRole::Both
                                          : PortRole::Output;
    ports[number] = part.addPort(turn(at, facing), 1, {"pin", number}, role);
    if (role != PortRole::Output)
      drawn[number] = part.read(ports[number]).value_or(ops.floating(1));
  }
  if (hasPower)
    obeyPowerPins();
  seen = drawn;
}

/// Without power a chip lets go of its outputs, and one with state keeps it. The 74245 has no plain
/// outputs, and goes on driving what it drove.
void TtlSocket::obeyPowerPins() {
  const unsigned count = chip.pins.size();
  powered = ops.isOne(ops.bitAnd({drawn[count], ops.bitNot(drawn[count / 2])}));
  if (!chip.count("CLK") && !chip.count("UP") && !chip.count("WE") && !chip.count("DIR"))
    return;
  for (const chips::Pin &pin : chip.pins)
    if (Value &level = drawn[pin.number]; pin.isRead())
      level = ops.choose(powered, level, ops.latch(powered, level, pin.activeLow));
  if (chip.count("DIR"))
    powered = kNoValue;
}

void TtlSocket::defineInputs(StringRef inactive, StringRef active) {
  for (const chips::Pin &pin : chip.pins) {
    auto isIn = [&](StringRef list) {
      return list == "*" || llvm::is_contained(llvm::split(list, ' '), pin.signal);
    };
    if (pin.isRead() && (isIn(active) || isIn(inactive)))
      seen[pin.number] =
          ops.orElse(drawn[pin.number], ops.constant(isIn(active) != pin.activeLow, 1));
  }
}

void TtlSocket::driveOutputs(function_ref<unsigned(unsigned)> delayOf) {
  for (const chips::Pin &pin : chip.pins)
    if (const Value level = given[pin.number]; pin.isDriven())
      part.drive(ports[pin.number], powered == kNoValue ? level : ops.triState(powered, level),
                 delayOf(pin.number));
}

Value TtlSocket::drawnWord(StringRef signal) {
  SmallVector<Value, 8> levels;
  for (const chips::Pin *pin : unit().pins(signal))
    levels.push_back(drawn[pin->number]);
  return ops.concat(levels);
}

void TtlSocket::show(StringRef signal, Value word) {
  for (const chips::Pin *pin : unit().pins(signal))
    seen[pin->number] = ops.bit(word, pin->index.value_or(0));
}

} // namespace gatec::logisim
