#pragma once

// What truth tables and test vectors have in common: headings, and rows of values.

#include "ir/Port.h"
#include "ir/portable/TableText.h"

namespace gatec {

enum class Dialect {
  /// Logisim-evolution's test vectors, where `x` is a floating bit.
  Vectors,
  /// A truth table, where `x` stands for either value.
  Table,
  /// A truth table with spaces and a `|`, where short values are hex without a prefix.
  Analysis,
};

struct CellValue {
  /// 0 wherever a mask below is 1.
  Word word;
  /// `-`, `X`, `<DC>`, and in a truth table `x`.
  uint64_t either = 0;
  /// `x` in a test vector.
  uint64_t unknown = 0;
};

/// Drops empty cells, such as those that a CSV has over the lower bits of a bus, and returns how
/// many cells stand before the line's one inner `|`, or 0.
size_t compactCells(TableCells &line);

/// The name and width that each header cell states; the width is 0 if it states none. `a[2]` is
/// a bus on its own, but a single bit beside `a[1]`.
std::vector<TablePort> headingsOf(ArrayRef<std::string_view> cells);

/// Whether most of the cells could be values, and one of them is plainly a number.
bool looksLikeRow(ArrayRef<std::string_view> cells);

/// Reads the rows below a header. Throws TableError.
class TableRows {
public:
  TableRows(TableLines &lines, char separator, Dialect dialect)
      : lines(lines), separator(separator), dialect(dialect) {}

  /// Call before next(). See the free function of this name.
  void findLostZeros(std::vector<TablePort> &columns);
  /// Passes over blank lines, rules, and the prose that may follow a truth table.
  bool next();
  /// Gives the row one cell for each column. Binary digits may be spaced in any way.
  void fit(ArrayRef<TablePort> columns);
  ArrayRef<std::string_view> cells() const { return row.cells; }
  CellValue value(size_t cell, const TablePort &column) const;
  unsigned line() const { return lines.number(); }

private:
  bool regroupDigits(ArrayRef<TablePort> columns);

  TableLines &lines;
  char separator;
  Dialect dialect;
  bool hasRows = false;
  bool followsGap = false;
  TableCells row;
  std::string digits;
};

} // namespace gatec
