#include "driver/Vectors.h"

#include "backends/sim/Simulator.h"
#include "driver/VectorBatch.h"
#include "frontend/PortMatch.h"
#include "frontend/tables/TestVectors.h"
#include "passes/prove/Search.h"

namespace gatec {
namespace {

bool meetsExpectation(Word actual, const CellValue &wanted) {
  const uint64_t differs = (actual.value ^ wanted.word.value) |
                           (actual.undefined ^ wanted.word.undefined) |
                           (actual.floating ^ wanted.word.floating);
  const uint64_t errors = actual.undefined & ~actual.floating;
  return !(differs & ~wanted.either & ~wanted.unknown) && !(errors & wanted.unknown);
}

Word drivenWord(const CellValue &cell) {
  return {cell.word.value, cell.word.undefined | cell.unknown, cell.word.floating | cell.unknown};
}

class VectorRunner {
public:
  VectorRunner(const Design &design, TableLines lines, const VectorOptions &options)
      : design(design), options(options), ports(topPorts(design)), reader(std::move(lines), ports) {
    for (unsigned port = 0; port < ports.size(); ++port) {
      if (ports[port].isInput() && !ports[port].isClock())
        inputs.push_back(port);
      else if (reader.hasColumn(port) && !llvm::is_contained(options.unchecked, port))
        checked.push_back(port);
    }
    results.failuresByPort.resize(ports.size());
    const bool hasClock = llvm::any_of(ports, std::mem_fn(&Port::isClock));
    if (!options.simulateOnly && !hasClock && !storesValues(design) &&
        logic.emplace(design).isCombinational)
      batch.emplace(*logic);
  }

  VectorResults run() {
    uint64_t rows = 0;
    while (const VectorRow *row = reader.next()) {
      runRow(*row);
      if (++rows % kLanes == 0 && batch && !restsFloating(*row))
        rows += passPlainRows();
    }
    flush();
    if (!rows)
      throw TableError(0, "there are no rows under the header");
    results.passed = rows - results.failed;
    return std::move(results);
  }

private:
  bool restsFloating(const VectorRow &row) const {
    return llvm::any_of(inputs, [&](unsigned port) { return row.values[port].word.undefined; });
  }

  /// Long files are mostly a program's output, and pass. Such rows need no reading one by one.
  uint64_t passPlainRows() {
    uint64_t passed = 0;
    for (std::optional<PlainRows> plain;
         (plain = reader.peekPlainRows(kLanes)) && batch->allPass(*plain); passed += kLanes)
      reader.skip(*plain, kLanes);
    return passed;
  }

  void runRow(const VectorRow &row) {
    constexpr unsigned kMostBatched = 10, kMostSimulated = 20;
    unsigned openBits = 0;
    uint64_t undefined = 0;
    for (unsigned port : inputs) {
      const CellValue &cell = row.values[port];
      if (cell.either)
        openBits += llvm::countPopulation(cell.either);
      undefined |= cell.word.undefined | cell.unknown;
    }
    const bool isBatched = batch && !undefined;
    if (!openBits)
      return isBatched ? queue(row) : simulate(row);
    if (isBatched && openBits > kMostBatched)
      return searchRow(row);
    if (!batch && row.isInSequence)
      throw TableError(row.line, "in a sequence, every input needs one value");
    if (openBits > kMostSimulated)
      throw TableError(row.line, formatv("the row leaves {0} input bits open; for this circuit the "
                                         "limit is {1}",
                                         openBits, kMostSimulated));
    VectorRow fixed = row;
    do
      isBatched ? queue(fixed) : simulate(fixed);
    while (lastFailedLine != row.line && fixed.countUp(inputs));
  }

  /// Asks the prover for a failing combination, where there are too many to try.
  void searchRow(VectorRow row) {
    LogicGraph question;
    std::vector<PortBit> open;
    std::vector<Bits> given(ports.size());
    for (unsigned port : llvm::reverse(inputs))
      for (unsigned bit = 0; bit < ports[port].width; ++bit) {
        const bool isOpen = row.values[port].either >> bit & 1;
        given[port].push_back(isOpen ? question.addInput({}).front()
                                     : Signal::constant(row.values[port].word.value >> bit & 1));
        if (isOpen)
          open.push_back({port, bit});
      }
    Bits sources;
    for (const Bits &bits : given)
      llvm::append_range(sources, bits);
    const Signal fails = addFailure(question, sources, row);
    const SearchResult found = findInput(question, fails, {.smallest = true});
    if (found.answer == Answer::Undecided)
      throw TableError(row.line, "the row leaves too many input bits open to be checked");
    for (size_t index = 0; index < found.sources.size(); ++index)
      row.values[open[index].port].word.value |= uint64_t{found.sources[index]} << open[index].bit;
    queue(row);
  }

  Signal addFailure(LogicGraph &question, const Bits &sources, const VectorRow &row) const {
    Bits roots, faults;
    for (unsigned port : checked)
      for (unsigned bit = 0; bit < ports[port].width; ++bit) {
        const PortLogic::Rails &rails = logic->ports[port];
        llvm::append_range(roots,
                           Bits{rails.value[bit], rails.undefined[bit], rails.floating[bit]});
      }
    const Bits copies = logic->graph.copyInto(question, sources, roots);
    const Signal *rails = copies.data();
    for (unsigned port : checked)
      for (unsigned bit = 0; bit < ports[port].width; ++bit, rails += 3) {
        const CellValue &cell = row.values[port];
        if (cell.unknown >> bit & 1)
          faults.push_back(question.addAnd(rails[1], ~rails[2]));
        else if (!(cell.either >> bit & 1))
          llvm::append_range(faults, Bits{rails[0].invertedIf(cell.word.value >> bit & 1),
                                          rails[1].invertedIf(cell.word.undefined >> bit & 1),
                                          rails[2].invertedIf(cell.word.floating >> bit & 1)});
      }
    return addAny(question, faults);
  }

  void queue(const VectorRow &row) {
    for (unsigned port : inputs)
      batch->set(queuedLines.size(), port, row.values[port].word.value);
    queuedLines.push_back(row.line);
    queuedValues.insert(queuedValues.end(), row.values.begin(), row.values.end());
    if (queuedLines.size() == kLanes)
      flush();
  }

  void flush() {
    if (queuedLines.empty())
      return;
    batch->run();
    for (unsigned row = 0; row < queuedLines.size(); ++row)
      check(queuedLines[row], &queuedValues[row * ports.size()],
            [&](unsigned port) { return batch->get(row, port); });
    queuedLines.clear();
    queuedValues.clear();
  }

  void simulate(const VectorRow &row) {
    flush();
    if (!simulator)
      simulator.emplace(design);
    else if (row.start != VectorRow::Start::Continue)
      simulator->reset();
    if (row.start == VectorRow::Start::Reset)
      simulator->settle();
    bool settles = !row.ticksBefore || simulator->tick(row.ticksBefore);
    for (unsigned port : inputs)
      simulator->set(port, drivenWord(row.values[port]));
    settles = simulator->settle() && simulator->tick(row.ticksAfter) && settles;
    if (!settles && !results.oscillation)
      results.oscillation = simulator->oscillation();
    check(row.line, row.values.data(), [&](unsigned port) {
      return settles ? simulator->get(port) : Word::allError(ports[port].width);
    });
  }

  template <typename Actual>
  void check(unsigned line, const CellValue *values, Actual actual) {
    for (unsigned port : checked)
      if (!meetsExpectation(actual(port), values[port]))
        return recordFailure(line, values, actual);
  }

  void recordFailure(unsigned line, const CellValue *values, function_ref<Word(unsigned)> actual) {
    if (std::exchange(lastFailedLine, line) == line)
      return;
    const bool isKept = results.failed++ < options.mostFailuresKept;
    FailedRow failure{line};
    for (unsigned port : checked) {
      if (meetsExpectation(actual(port), values[port]))
        continue;
      ++results.failuresByPort[port];
      if (isKept)
        failure.mismatches.push_back({port, spellExpected(values[port], port), actual(port)});
    }
    if (!isKept)
      return;
    for (unsigned port : inputs)
      if (reader.hasColumn(port))
        failure.inputs.push_back({port, drivenWord(values[port])});
    results.failures.push_back(std::move(failure));
  }

  std::string spellExpected(const CellValue &cell, unsigned port) const {
    std::string text = spellWord(cell.word, ports[port].width);
    for (size_t bit = 0; bit < text.size(); ++bit)
      if ((cell.either | cell.unknown) >> bit & 1)
        text[text.size() - 1 - bit] = '-';
    return text;
  }

  const Design &design;
  const VectorOptions &options;
  std::vector<Port> ports;
  VectorReader reader;
  std::vector<unsigned> inputs;
  std::vector<unsigned> checked;
  std::optional<PortLogic> logic;
  std::optional<VectorBatch> batch;
  std::optional<Simulator> simulator;
  std::vector<unsigned> queuedLines;
  std::vector<CellValue> queuedValues;
  unsigned lastFailedLine = 0;
  VectorResults results;
};

} // namespace

VectorResults runVectors(const Design &design, TableLines lines, StringRef path,
                         const VectorOptions &options) {
  try {
    return VectorRunner(design, std::move(lines), options).run();
  } catch (const TableError &error) {
    refuseVectors(path, error);
  }
}

std::vector<std::string> testedOutputs(ArrayRef<Port> ports, TableLines lines, StringRef path) {
  try {
    const VectorReader reader(std::move(lines), ports);
    std::vector<std::string> names;
    for (unsigned port = 0; port < ports.size(); ++port)
      if (ports[port].isOutput() && reader.hasColumn(port))
        names.push_back(ports[port].name);
    return names;
  } catch (const TableError &error) {
    refuseVectors(path, error);
  }
}

std::string spellWord(Word word, unsigned width) {
  std::string text;
  while (width)
    text += word.digit(--width);
  return text;
}

} // namespace gatec
