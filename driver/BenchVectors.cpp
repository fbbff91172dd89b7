#include "driver/BenchVectors.h"

#include "frontend/tables/TestVectors.h"
#include "ir/Files.h"

namespace gatec {
namespace {

constexpr size_t kMaxBenchRows = 1 << 20;

class BenchRowReader {
public:
  BenchRowReader(const Design &design, StringRef text, StringRef path)
      : ports(design.top().ports.begin(), design.top().ports.end()),
        reader(TableLines(text), ports), path(path) {}

  std::vector<verilog::BenchRow> run() {
    std::vector<unsigned> inputs;
    for (unsigned port = 0; port < ports.size(); ++port)
      if (ports[port].isInput() && !ports[port].isClock())
        inputs.push_back(port);
    while (const VectorRow *vector = reader.next()) {
      const bool restarts = vector->start != VectorRow::Start::Continue;
      if (vector->ticksBefore > 0)
        rows.push_back({unchecked(restarts), vector->ticksBefore, restarts});
      // A row that leaves input bits open stands for one row for each value of them.
      VectorRow choice = *vector;
      do
        addRow(choice, restarts && vector->ticksBefore == 0);
      while (choice.countUp(inputs));
    }
    return std::move(rows);
  }

private:
  /// The inputs as they stand, and any outputs.
  std::vector<Word> unchecked(bool atRest) const {
    std::vector<Word> values;
    for (const Port &port : ports)
      values.push_back(port.isOutput()          ? Word::allError(port.width)
                       : atRest || rows.empty() ? Word{port.rest.value}
                                                : rows.back().values[values.size()]);
    return values;
  }

  void addRow(const VectorRow &vector, bool restarts) {
    verilog::BenchRow row{unchecked(true), vector.ticksAfter, restarts};
    for (unsigned port = 0; port < ports.size(); ++port) {
      const CellValue &cell = vector.values[port];
      const uint64_t floating = cell.unknown | cell.word.undefined;
      if (!reader.hasColumn(port) || ports[port].isClock())
        continue;
      if (ports[port].isInput() && floating)
        refuse(vector,
               "the input \"" + ports[port].name + "\" floats, and the Verilog takes only 0 and 1");
      row.values[port] = {cell.word.value, ports[port].isInput() ? 0 : floating | cell.either};
    }
    if (rows.size() >= kMaxBenchRows)
      refuse(vector, formatv("a test bench holds at most {0} rows", kMaxBenchRows));
    rows.push_back(std::move(row));
  }

  [[noreturn]] void refuse(const VectorRow &vector, const std::string &message) const {
    fail("bad-vectors", {.file = path.str(), .line = vector.line}, message);
  }

  std::vector<Port> ports;
  VectorReader reader;
  StringRef path;
  std::vector<verilog::BenchRow> rows;
};

} // namespace

std::vector<verilog::BenchRow> readBenchRows(const Design &design, StringRef path) {
  try {
    const std::string text = readFile(path);
    return BenchRowReader(design, text, path).run();
  } catch (const TableError &error) {
    refuseVectors(path, error);
  }
}

} // namespace gatec
