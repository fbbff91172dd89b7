#include "backends/verilog/Testbench.h"

#include "backends/sim/Simulator.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Flatten.h"

#include <random>

namespace gatec::verilog {
namespace {

constexpr unsigned kExhaustiveBits = 10;
constexpr unsigned kRandomRows = 256;
/// A walk leaves some inputs alone for this many rows, so that a reset does not keep coming.
constexpr unsigned kRowsInPhase = 32;

class RowMaker {
public:
  explicit RowMaker(const Design &design) : simulator(design), ports(simulator.ports()) {
    for (unsigned number = 0; number < ports.size(); ++number) {
      row.values.push_back({ports[number].rest.value});
      clocked |= ports[number].isClock();
      if (ports[number].isInput() && !ports[number].isClock()) {
        inputs.push_back(number);
        inputBits += ports[number].width;
      }
    }
  }

  void table() {
    const bool exhaustive = inputBits <= kExhaustiveBits;
    for (uint64_t count = 0; count < (exhaustive ? 1U << inputBits : kRandomRows); ++count) {
      for (uint64_t rest = count; unsigned number : llvm::reverse(inputs)) {
        const unsigned width = ports[number].width;
        row.values[number] = {exhaustive ? rest & lowMask(width) : someValue(width)};
        rest >>= exhaustive ? width : 0;
      }
      if (!record())
        return;
    }
  }

  /// One input changes at a time, as two might race.
  void walk() {
    std::vector<unsigned> moving;
    while (record() && rows.size() < kRandomRows) {
      if (rows.size() % kRowsInPhase == 1)
        moving = someInputs();
      if (!moving.empty()) {
        const unsigned number = moving[random() % moving.size()];
        Word &value = row.values[number];
        value = {ports[number].width == 1 ? value.value ^ 1 : someValue(ports[number].width)};
      }
      row.ticks = clocked ? 1 + random() % 2 : 0;
    }
  }

  std::vector<BenchRow> rows;

private:
  uint64_t someValue(unsigned width) {
    const unsigned kind = random() % 8;
    return (kind == 0 ? random() % 3 - 1 : random()) & lowMask(width);
  }

  std::vector<unsigned> someInputs() {
    std::vector<unsigned> chosen;
    for (unsigned number : inputs)
      if (ports[number].width > 1 || random() % 3)
        chosen.push_back(number);
    return chosen;
  }

  /// Returns false once the circuit oscillates.
  bool record() {
    for (unsigned number : inputs)
      simulator.set(number, row.values[number]);
    if (!simulator.settle() || !simulator.tick(row.ticks))
      return false;
    for (unsigned number = 0; number < ports.size(); ++number)
      if (ports[number].isOutput())
        row.values[number] = simulator.get(number);
    rows.push_back(row);
    return true;
  }

  Simulator simulator;
  ArrayRef<Port> ports;
  std::vector<unsigned> inputs;
  uint64_t inputBits = 0;
  bool clocked = false;
  BenchRow row;
  std::mt19937_64 random;
};

} // namespace

bool mayRemember(const Design &design) {
  const Design flat = flatten(design);
  auto stores = [](const Cell &cell) { return holdsValue(cell.op) || changesMemory(cell.op); };
  return llvm::any_of(flat.top().cells, stores) || !findLoops(flat.top()).empty() ||
         llvm::any_of(flat.top().ports, [](const Port &port) { return port.isClock(); });
}

std::vector<BenchRow> simulatedRows(const Design &design) {
  RowMaker maker(design);
  if (mayRemember(design))
    maker.walk();
  else
    maker.table();
  return std::move(maker.rows);
}

} // namespace gatec::verilog
