#pragma once

#include "backends/sim/Simulator.h"
#include "backends/sim/portable/VcdWriter.h"

namespace gatec {

/// Dumps the ports and named nets of a simulator that watches its nets, in their hierarchy.
class Waveform {
public:
  Waveform(const Simulator &simulator, raw_ostream &out);
  void sample();

private:
  using Named = std::pair<std::string, Value>;
  void declareScope(uint32_t scope, const std::vector<std::vector<Named>> &nets,
                    const std::vector<std::vector<uint32_t>> &children);

  const Simulator &simulator;
  raw_ostream &out;
  VcdWriter writer;
  std::vector<Value> signals;
};

} // namespace gatec
