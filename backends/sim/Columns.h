#pragma once

#include "backends/sim/portable/Stimulus.h"
#include "ir/Port.h"

namespace gatec {

/// Every port but the clock. The names point into `ports`.
inline TableColumns tableColumns(ArrayRef<Port> ports) {
  TableColumns columns;
  for (const bool inputs : {true, false})
    for (unsigned number = 0; number < ports.size(); ++number)
      if (const Port &port = ports[number]; port.isInput() == inputs && !port.isClock()) {
        columns.ports.push_back({port.name, port.width, inputs});
        columns.numbers.push_back(number);
      }
  return columns;
}

} // namespace gatec
