#include "tests/frontend/chips/ChipBench.h"

#include "backends/sim/Simulator.h"
#include "frontend/chips/Chips.h"
#include "ir/Verifier.h"

#include <random>

namespace gatec::test {
namespace {

/// Makes a port of every pin. A switch shows as its second pin following its first.
class PortSocket : public chips::Socket {
public:
  explicit PortSocket(Builder &ops) : ops(ops) {}

  Value read(const chips::Pin &pin) override {
    auto [entry, isNew] = inputs.try_emplace(pin.number);
    if (isNew)
      entry->second = ops.input({.name = "in" + notePort(pin)});
    return entry->second;
  }
  void drive(const chips::Pin &pin, Value level) override {
    ops.output({.name = "out" + notePort(pin)}, level);
  }
  void join(const chips::Pin &a, const chips::Pin &b, Value closed) override {
    drive(b, ops.triState(closed, read(a)));
  }

  std::vector<unsigned> pinOfPort;

private:
  std::string notePort(const chips::Pin &pin) {
    pinOfPort.push_back(pin.number);
    return std::to_string(pin.number);
  }

  Builder &ops;
  std::map<unsigned, Value> inputs;
};

uint64_t maskOfPins(PinList pins) {
  uint64_t mask = 0;
  for (unsigned pin : pins)
    mask |= uint64_t{1} << pin;
  return mask;
}

} // namespace

unsigned ModelPins::word(PinList pins) const {
  unsigned value = 0, bit = 0;
  for (unsigned pin : pins)
    value |= unsigned{(*this)[pin]} << bit++;
  return value;
}

void ModelPins::put(PinList pins, unsigned value, bool driven) {
  for (unsigned pin : pins) {
    expected[pin] = driven ? "01"[value & 1] : 'x';
    value >>= 1;
  }
}

std::string differenceFromModel(StringRef chip, const std::function<void(ModelPins &)> &model,
                                PinList restHigh, PinList restLow, unsigned steps) {
  Design design;
  Builder ops(design.modules.emplace_back());
  ops.module.name = "bench";
  PortSocket socket(ops);
  chips::findChip(chip).value().lower(ops, socket);
  verify(design);
  Simulator simulator(design);

  const ArrayRef<ModulePort> ports = design.top().ports;
  const uint64_t high = maskOfPins(restHigh), resting = high | maskOfPins(restLow);
  ModelPins pins{high, high};
  std::mt19937 random(74);
  for (unsigned step = 0; step < steps; ++step) {
    for (unsigned port = 0; port < ports.size(); ++port)
      if (ports[port].isInput())
        simulator.set(port, {pins[socket.pinOfPort[port]]});
    simulator.settle();
    model(pins);
    for (unsigned port = 0; port < ports.size(); ++port) {
      const char want = pins.expected[socket.pinOfPort[port]];
      if (ports[port].isOutput() && want != '?' && simulator.get(port).digit(0) != want)
        return formatv("{0}, step {1}, pins {2:x}: {3} is not {4}", chip, step, pins.now,
                       ports[port].name, want);
    }
    pins.before = pins.now;
    const unsigned port = random() % ports.size();
    const uint64_t flip = uint64_t{ports[port].isInput()} << socket.pinOfPort[port];
    const bool leavesRest = flip & resting & ~(pins.now ^ high);
    if (!leavesRest || random() % 16 == 0)
      pins.now ^= flip;
  }
  return {};
}

} // namespace gatec::test
