#include "backends/verilog/Testbench.h"

#include "backends/verilog/InputWalk.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Flatten.h"

namespace gatec::verilog {

bool mayRemember(const Design &design) {
  const Design flat = flatten(design);
  auto stores = [](const Cell &cell) { return holdsValue(cell.op) || changesMemory(cell.op); };
  return llvm::any_of(flat.top().cells, stores) || !findLoops(flat.top()).empty() ||
         llvm::any_of(flat.top().ports, [](const Port &port) { return port.isClock(); });
}

std::vector<BenchRow> simulatedRows(const Design &design) {
  constexpr unsigned kExhaustiveBits = 10, kRandomRows = 256;
  Simulator simulator(design);
  const ArrayRef<Port> ports = simulator.ports();
  InputWalk walk(ports);
  uint64_t inputBits = 0;
  for (unsigned number : walk.inputs)
    inputBits += ports[number].width;
  const bool remembers = mayRemember(design);
  const bool exhaustive = !remembers && inputBits <= kExhaustiveBits;

  std::vector<BenchRow> rows;
  while (rows.size() < (exhaustive ? 1U << inputBits : kRandomRows) && walk.applyTo(simulator)) {
    rows.push_back({walk.values, walk.ticks});
    for (unsigned number = 0; number < ports.size(); ++number)
      if (ports[number].isOutput())
        rows.back().values[number] = simulator.get(number);
    if (remembers) {
      walk.advance();
      continue;
    }
    for (uint64_t count = rows.size(); unsigned number : llvm::reverse(walk.inputs)) {
      const unsigned width = ports[number].width;
      walk.values[number] = {exhaustive ? count & lowMask(width) : walk.someValue(width)};
      count >>= exhaustive ? width : 0;
    }
  }
  return rows;
}

} // namespace gatec::verilog
