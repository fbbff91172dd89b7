#include "driver/Simulate.h"

#include "backends/sim/Columns.h"
#include "backends/sim/Terminal.h"
#include "backends/sim/Waveform.h"

namespace gatec {
namespace {

std::optional<unsigned> findHaltPin(ArrayRef<ModulePort> ports) {
  for (unsigned number = 0; number < ports.size(); ++number)
    if (const Port &port = ports[number];
        port.name == "halt" && port.isPin() && port.isOutput() && port.width == 1)
      return number;
  return std::nullopt;
}

/// A simulator together with whatever must see each of its steps.
class ObservedRun {
public:
  ObservedRun(Design design, const RunOptions &options, raw_ostream &out)
      : options(options), out(out), origin(design.parts.front().place),
        halt(findHaltPin(design.top().ports)),
        simulator(std::move(design), {options.schedule, options.waveform != nullptr}) {
    if (options.untilHalt && !halt)
      fail("no-halt-pin", origin, "the circuit has no one-bit output pin labelled \"halt\"");
    if (options.waveform)
      waveform.emplace(simulator, *options.waveform);
    if (options.terminalInput)
      terminal.emplace(simulator, options.terminalInput, out);
    if (terminal && !terminal->isConnected())
      fail("no-terminal", origin, "the circuit has no TTY or keyboard");
  }

  std::optional<Diagnostic> run() {
    const TableColumns columns = tableColumns(simulator.ports());
    const bool showsRows = options.format == RowFormat::Text || options.format == RowFormat::Csv;
    RowWriter rows(simulator, columns, options.format == RowFormat::Csv,
                   [&](std::string_view text) {
                     if (showsRows)
                       out << text;
                   });
    std::optional<Diagnostic> failure;
    if (options.stimulus) {
      failure = followStimulus(columns, [&] { rows.printRow(); });
    } else if (settle() && (waitsInVain() || tick(options.ticks))) {
      rows.printRow();
      if (options.untilHalt && !isHalted())
        failure = {"no-halt", origin,
                   waitsInVain() ? "no halt, and the circuit has no Clock to bring one"
                                 : formatv("no halt within {0} ticks", options.ticks).str()};
    } else {
      failure = simulator.oscillation();
    }
    if (terminal)
      terminal->endLine();
    rows.flush();
    return failure;
  }

  // What runStimulus() needs of a machine.
  void set(unsigned port, Word value) { simulator.set(port, value); }
  bool settle() { return simulator.settle() && observe(); }
  bool tick(uint64_t count) {
    if (!waveform && !terminal && !options.untilHalt && options.format != RowFormat::Logisim)
      return simulator.tick(count);
    for (; count > 0 && !isHalted(); --count)
      if (!simulator.tick() || !observe())
        return false;
    return true;
  }

private:
  std::optional<Diagnostic> followStimulus(const TableColumns &columns, function_ref<void()> show) {
    try {
      StimulusReader reader(TableLines(options.stimulus), columns.ports);
      const unsigned line = runStimulus(*this, columns, reader, show);
      if (!line)
        return std::nullopt;
      Diagnostic failure = simulator.oscillation();
      failure.notes.push_back({formatv("it began at line {0} of the stimulus", line)});
      return failure;
    } catch (const TableError &error) {
      fail("bad-stimulus", {.file = options.stimulusName, .line = error.line}, error.what());
    }
  }

  bool waitsInVain() const {
    return options.untilHalt &&
           llvm::none_of(simulator.ports(), [](const Port &port) { return port.isClock(); });
  }

  bool isHalted() const { return options.untilHalt && simulator.get(*halt).value; }

  bool observe() {
    if (terminal && terminal->exchange() && !simulator.settle())
      return false;
    if (waveform)
      waveform->sample();
    if (options.format == RowFormat::Logisim)
      printChangedPins();
    return true;
  }

  void printChangedPins() {
    std::string row;
    for (unsigned number = 0; number < simulator.ports().size(); ++number) {
      const Port &port = simulator.ports()[number];
      if (!port.isPin() || port.isInput() || number == halt)
        continue;
      const Word word = simulator.get(number);
      row += row.empty() ? "" : "\t";
      for (unsigned bit = port.width; bit-- > 0;)
        row.append(1, word.digit(bit)).append(bit && bit % 4 == 0, ' ');
    }
    if (row != lastRow)
      out << (lastRow = row) << '\n';
  }

  const RunOptions &options;
  raw_ostream &out;
  Place origin;
  std::optional<unsigned> halt;
  Simulator simulator;
  std::optional<Waveform> waveform;
  std::optional<Terminal> terminal;
  std::string lastRow;
};

} // namespace

std::optional<Diagnostic> simulate(Design design, const RunOptions &options, raw_ostream &out) {
  return ObservedRun(std::move(design), options, out).run();
}

} // namespace gatec
