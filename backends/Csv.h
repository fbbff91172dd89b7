#pragma once

#include "ir/Llvm.h"

namespace gatec {

/// A spreadsheet would run a cell that starts like a formula, so such a cell gains a `'`.
inline void writeCsvCell(StringRef cell, raw_ostream &out) {
  out << (cell.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"");
  for (char c : cell)
    out << (c == '"' ? "\"" : "") << c;
  out << '"';
}

inline void writeCsvRow(ArrayRef<StringRef> cells, raw_ostream &out) {
  llvm::interleave(
      cells, out, [&](StringRef cell) { writeCsvCell(cell, out); }, ",");
  out << '\n';
}

} // namespace gatec
