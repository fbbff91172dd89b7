#pragma once

#include "backends/sim/portable/Machine.h"
#include "backends/sim/portable/VcdWriter.h"

#include <ostream>

namespace gatec {

/// Writes the waveform of a machine's ports as VCD: one moment for each call of sample().
class PortTrace {
public:
  PortTrace(Machine &machine, std::ostream &out) : machine(machine), out(out) {
    writer.enterScope("top");
    for (unsigned port = 0; port < machine.spec().portCount; ++port)
      writer.declare(machine.spec().ports[port].name, machine.spec().ports[port].width);
    writer.leaveScope();
  }

  void sample() {
    writer.sample([&](size_t port) { return machine.get(static_cast<unsigned>(port)); });
    out << writer.text;
    writer.text.clear();
  }

private:
  Machine &machine;
  std::ostream &out;
  VcdWriter writer;
};

} // namespace gatec
