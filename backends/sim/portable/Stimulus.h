#pragma once

#include "backends/sim/portable/MachineSpec.h"
#include "ir/portable/TableText.h"

namespace gatec {

/// The ports that tables show, inputs first, and the number that a machine knows each by.
struct TableColumns {
  std::vector<TablePort> ports;
  std::vector<unsigned> numbers;
};

/// Every port but the clock.
inline TableColumns tableColumns(const MachineSpec &spec) {
  TableColumns columns;
  for (const bool inputs : {true, false})
    for (unsigned number = 0; number < spec.portCount; ++number)
      if (const MachineSpec::Port &port = spec.ports[number];
          port.isInput == inputs && number != spec.clockPort) {
        columns.ports.push_back({port.name, port.width, inputs});
        columns.numbers.push_back(number);
      }
  return columns;
}

/// Prints a machine's ports as rows, through `write(text)`, a block at a time.
template <typename Circuit, typename Write>
class RowWriter {
public:
  RowWriter(Circuit &machine, const TableColumns &columns, bool csv, Write write)
      : machine(machine), columns(columns), printer(columns.ports, csv), write(write),
        pending(printer.header()) {}

  void printRow() {
    printer.appendRow(pending, [&](size_t column) { return machine.get(columns.numbers[column]); });
    if (pending.size() > 1 << 16)
      flush();
  }

  void flush() {
    write(std::string_view(pending));
    pending.clear();
  }

private:
  Circuit &machine;
  const TableColumns &columns;
  TablePrinter printer;
  Write write;
  std::string pending;
};

/// For each row, sets the inputs, settles, ticks, and calls `show()`. Returns the line at which the
/// machine oscillated, or 0.
template <typename Circuit, typename Show>
unsigned runStimulus(Circuit &machine, const TableColumns &columns, StimulusReader &rows,
                     Show show) {
  while (rows.next()) {
    for (const StimulusReader::Setting &setting : rows.settings)
      machine.set(columns.numbers[setting.port], setting.value);
    if (!machine.settle() || !machine.tick(rows.ticks))
      return rows.line();
    show();
  }
  return 0;
}

} // namespace gatec
