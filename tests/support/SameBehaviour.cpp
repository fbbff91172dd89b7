#include "tests/support/SameBehaviour.h"

#include <random>

namespace gatec::test {

static Word joinRails(const Simulator &simulator, unsigned port) {
  Word word = simulator.get(port);
  const std::vector<ModulePort> &ports = simulator.flatModule().ports;
  for (unsigned other = 0; other < ports.size(); ++other)
    if (ports[other].rail != Rail::Data && ports[other].owner == port)
      (ports[other].rail == Rail::Undefined ? word.undefined : word.floating) =
          simulator.get(other).value;
  word.value &= ~word.undefined;
  return word;
}

std::string firstDifference(Simulator &expected, Simulator &actual, unsigned seed, unsigned rows) {
  std::mt19937_64 random(seed);
  const ArrayRef<Port> ports = expected.ports();
  for (unsigned row = 0; row < rows; ++row) {
    for (unsigned port = 0; port < ports.size(); ++port)
      if (ports[port].isInput() && !ports[port].isClock() && random() % 2) {
        const Word value{random() & lowMask(ports[port].width)};
        expected.set(port, value);
        actual.set(port, value);
      }
    const unsigned ticks = random() % 4;
    const bool settled = expected.tick(ticks);
    if (settled != actual.tick(ticks))
      return formatv("row {0}: only one oscillates", row);
    if (!settled)
      break;
    for (unsigned port = 0; port < ports.size(); ++port)
      if (expected.get(port) != joinRails(actual, port))
        return formatv("row {0}: {1} differs", row, ports[port].name);
  }
  return "";
}

} // namespace gatec::test
