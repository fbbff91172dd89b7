#include "driver/Table.h"

#include "backends/sim/Columns.h"
#include "backends/sim/Simulator.h"
#include "driver/PortLogic.h"
#include "frontend/PortMatch.h"
#include "passes/evaluate/Evaluator.h"

#include <llvm/Support/Parallel.h>

namespace gatec {
namespace {

/// Spells whole blocks of rows from the evaluator's lanes, without ever forming a row's values.
class TableBlockSpeller {
public:
  TableBlockSpeller(PortLogic &logic, const TableColumns &columns, const TablePrinter &printer)
      : rowBytes(printer.zeroRow().size()), zeroRow(printer.zeroRow() + std::string(kSpare, ' ')) {
    Bits inputs, roots;
    for (size_t column = columns.numbers.size(); column-- > 0;) {
      const PortLogic::Rails &rails = logic.ports[columns.numbers[column]];
      if (columns.ports[column].isInput)
        llvm::append_range(inputs, rails.value);
      for (unsigned bit = 0; bit < rails.value.size(); ++bit)
        for (auto [rail, signal] : {std::pair(&CharacterBits::value, rails.value[bit]),
                                    std::pair(&CharacterBits::undefined, rails.undefined[bit]),
                                    std::pair(&CharacterBits::floating, rails.floating[bit])})
          if (signal != Signal::constant(false)) {
            roots.push_back(signal);
            places.push_back({rail, printer.position(column, bit)});
            hasUndefined |= rail != &CharacterBits::value;
          }
    }
    rows = uint64_t{1} << inputs.size();
    evaluator.emplace(logic.graph, inputs, roots,
                      Evaluator::Options{.counting = true,
                                         .native = rows / kLanes >= Evaluator::kBlocksWorthNative});
  }

  /// Each worker spells a stretch of rows while the ones before are written in order.
  void write(raw_ostream &out) const {
    constexpr uint64_t kStretchBytes = 1 << 19, kBytesWorthThreads = 1 << 24;
    const uint64_t blocks = llvm::divideCeil(rows, kLanes);
    const uint64_t stretch = std::min(blocks, llvm::divideCeil(kStretchBytes, kLanes * rowBytes));
    const unsigned threads =
        rows * rowBytes < kBytesWorthThreads ? 1 : llvm::parallel::strategy.compute_thread_count();
    std::atomic<uint64_t> next = 0, written = 0;
    std::exception_ptr failure;
    auto work = [&](size_t) {
      Evaluator::Frame frame(*evaluator);
      std::vector<CharacterBits> bits(llvm::divideCeil(rowBytes, 64));
      std::string text(stretch * kLanes * rowBytes + kSpare, 0);
      for (uint64_t first = 0; (first = next.fetch_add(stretch)) < blocks;) {
        const uint64_t end = std::min(first + stretch, blocks);
        for (uint64_t block = first; block < end; ++block)
          spell(frame, block, bits, &text[(block - first) * kLanes * rowBytes]);
        for (uint64_t seen = 0; (seen = written) != first;)
          written.wait(seen);
        try {
          out.write(text.data(), (std::min(end * kLanes, rows) - first * kLanes) * rowBytes);
        } catch (const Error &) {
          failure = std::current_exception();
          next = blocks;
        }
        written = end;
        written.notify_all();
      }
    };
    threads == 1 ? work(0) : llvm::parallelFor(0, threads, work);
    if (failure)
      std::rethrow_exception(failure);
  }

private:
  static constexpr size_t kSpare = 64;
  using RailMember = Lanes (CharacterBits::*)[64];

  void spell(Evaluator::Frame &frame, uint64_t block, MutableArrayRef<CharacterBits> bits,
             char *text) const {
    frame.runBlock(block);
    const RailMember all[] = {&CharacterBits::value, &CharacterBits::undefined,
                              &CharacterBits::floating};
    const ArrayRef<RailMember> rails(all, hasUndefined ? 3 : 1);
    for (CharacterBits &group : bits)
      for (RailMember rail : rails)
        std::fill_n(group.*rail, 64, Lanes());
    for (size_t root = 0; root < places.size(); ++root) {
      const auto [rail, position] = places[root];
      (bits[position / 64].*rail)[position % 64] = frame.root(root);
    }
    for (CharacterBits &group : bits)
      for (RailMember rail : rails)
        kernels.transposeLanes(group.*rail);
    kernels.spellRows({zeroRow.data(), rowBytes}, bits.data(), hasUndefined, text);
  }

  size_t rowBytes;
  std::string zeroRow;
  uint64_t rows = 0;
  /// For each root, its rail and its place in a row.
  std::vector<std::pair<RailMember, size_t>> places;
  bool hasUndefined = false;
  Kernels kernels = supportedKernels().front();
  std::optional<Evaluator> evaluator;
};

std::optional<Diagnostic> simulateTableRows(const Design &design, const TableColumns &columns,
                                            unsigned inputBits, const TablePrinter &printer,
                                            raw_ostream &out) {
  Simulator simulator(design);
  std::optional<Diagnostic> oscillation;
  std::vector<Word> words(columns.ports.size());
  std::string text;
  for (uint64_t row = 0; row >> inputBits == 0; ++row) {
    simulator.reset();
    for (unsigned column = 0, low = inputBits; low > 0; ++column) {
      const unsigned width = columns.ports[column].width;
      words[column] = {row >> (low -= width) & lowMask(width)};
      simulator.set(columns.numbers[column], words[column]);
    }
    const bool settles = simulator.settle();
    if (!settles && !oscillation)
      oscillation = simulator.oscillation();
    text.clear();
    printer.appendRow(text, [&](size_t column) {
      const TablePort &port = columns.ports[column];
      return port.isInput ? words[column]
             : settles    ? simulator.get(columns.numbers[column])
                          : Word::allError(port.width);
    });
    out << text;
  }
  return oscillation;
}

} // namespace

std::optional<Diagnostic> writeTruthTable(const Design &design, const TableOptions &options,
                                          raw_ostream &out) {
  const std::vector<Port> ports = topPorts(design);
  const TableColumns columns = tableColumns(ports);
  const Place place{design.parts.front().place.file, design.top().name};
  unsigned inputBits = 0;
  for (const TablePort &port : columns.ports)
    inputBits += port.isInput ? port.width : 0;
  if (llvm::none_of(ports, std::mem_fn(&Port::isOutput)))
    fail("no-outputs", place, "the circuit has no outputs, so it has no truth table");
  if (inputBits > kMaxTableInputBits)
    fail("too-large", place,
         formatv("a table of {0} input bits is too long; the limit is {1}", inputBits,
                 kMaxTableInputBits),
         {{"`gatec equiv` compares wide circuits, and `gatec sim` shows chosen rows"}});
  const TablePrinter printer(columns.ports, options.csv);
  out << printer.header();
  if (!options.simulateOnly && !storesValues(design))
    if (PortLogic logic(design); logic.isCombinational) {
      TableBlockSpeller(logic, columns, printer).write(out);
      return std::nullopt;
    }
  return simulateTableRows(design, columns, inputBits, printer, out);
}

} // namespace gatec
