#pragma once

#include "backends/sim/portable/Stimulus.h"
#include "ir/Port.h"

namespace gatec {

/// The names point into `ports`.
inline TableColumns tableColumns(ArrayRef<Port> ports) {
  std::vector<MachineSpec::Port> shown;
  for (const Port &port : ports)
    shown.push_back({port.name.c_str(), port.width, port.isInput()});
  const auto *clock = llvm::find_if(ports, [](const Port &port) { return port.isClock(); });
  return tableColumns(MachineSpec{shown.data(), static_cast<unsigned>(ports.size()),
                                  static_cast<unsigned>(clock - ports.begin())});
}

} // namespace gatec
