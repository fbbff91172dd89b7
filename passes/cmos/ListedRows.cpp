#include "passes/cmos/ListedRows.h"

namespace gatec {

/// `rows` are sorted, and agree above the bits of `word`.
static Signal addSortedRows(LogicGraph &graph, ArrayRef<Signal> word, ArrayRef<uint64_t> rows) {
  if (rows.empty() || word.empty())
    return Signal::constant(!rows.empty());
  const ArrayRef<uint64_t> zeros =
      rows.take_while([&](uint64_t row) { return !(row >> (word.size() - 1) & 1); });
  const Signal ifZero = addSortedRows(graph, word.drop_back(), zeros);
  const Signal ifOne = addSortedRows(graph, word.drop_back(), rows.drop_front(zeros.size()));
  return graph.addMux(word.back(), ifOne, ifZero);
}

Signal addIsListed(LogicGraph &graph, ArrayRef<Signal> word, std::vector<uint64_t> rows) {
  llvm::sort(rows);
  return addSortedRows(graph, word, rows);
}

} // namespace gatec
