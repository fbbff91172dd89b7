#pragma once

// Reads the numbers in a table's cells.

#include "ir/portable/TableLines.h"
#include "ir/portable/Word.h"

namespace gatec {

struct TablePort {
  std::string_view name;
  unsigned width = 1;
  bool isInput = true;
  /// Its bare numbers are binary, however few their digits.
  bool lostZeros = false;
};

/// Digits of `step` bits each. `x` floats, and in binary `E` is an error.
inline bool parseDigits(std::string_view text, unsigned step, unsigned width, Word &word) {
  word = {};
  bool hasDigit = false;
  for (const char c : text) {
    if (c == '_')
      continue;
    const char lower = static_cast<char>(c | 0x20);
    const uint64_t floating = lower == 'x' ? lowMask(step) : 0;
    const uint64_t undefined = c == 'E' && step == 1 ? 1 : floating;
    const uint64_t digit = undefined                      ? 0
                           : c >= '0' && c <= '9'         ? c - '0'
                           : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10
                                                          : 16;
    if (digit >> step || word.value >> (64 - step))
      return false;
    word = {word.value << step | digit, word.undefined << step | undefined,
            word.floating << step | floating};
    hasDigit = true;
  }
  word.undefined &= lowMask(width);
  word.floating &= lowMask(width);
  return hasDigit && word.value <= lowMask(width);
}

/// Signed or unsigned.
inline bool parseDecimal(std::string_view text, unsigned width, uint64_t &value) {
  const bool negative = !text.empty() && text[0] == '-';
  text.remove_prefix(negative);
  value = 0;
  for (const char c : text) {
    if (c == '_')
      continue;
    if (c < '0' || c > '9' || value > (~uint64_t{0} - (c - '0')) / 10)
      return false;
    value = value * 10 + (c - '0');
  }
  const bool fits = value <= (negative ? uint64_t{1} << (width - 1) : lowMask(width));
  value = (negative ? 0 - value : value) & lowMask(width);
  return fits && text.find_first_not_of('_') != std::string_view::npos;
}

/// Logisim-evolution's spelling: `0x`, `0o` or `0b` and digits; `<float>`; else binary if there
/// are `width` digits, and decimal if not.
inline bool parseValue(std::string_view text, unsigned width, Word &word) {
  if (text.size() > 2 && text[0] == '0') {
    const char radix = static_cast<char>(text[1] | 0x20);
    const unsigned step = radix == 'x' ? 4 : radix == 'o' ? 3 : radix == 'b' ? 1 : 0;
    if (step && parseDigits(text.substr(2), step, width, word))
      return true;
  }
  if (text.size() - std::count(text.begin(), text.end(), '_') == width)
    return parseDigits(text, 1, width, word);
  if (equalIgnoringCase(text, "<float>")) {
    word = Word::allFloating(width);
    return true;
  }
  word = {};
  return parseDecimal(text, width, word.value);
}

inline bool parseValue(std::string_view text, const TablePort &column, Word &word) {
  if (column.lostZeros && text.find_first_not_of("0123456789") == std::string_view::npos)
    return parseDigits(text, 1, column.width, word);
  return parseValue(text, column.width, word);
}

inline std::string inQuotes(std::string_view text) {
  return '"' + std::string(text.substr(0, 80)) + (text.size() > 80 ? "...\"" : "\"");
}

inline TableError badValue(unsigned line, std::string_view cell, const TablePort &port) {
  const bool isRounded = std::min(cell.find("E+"), cell.find("e+")) != std::string_view::npos;
  return {line, inQuotes(cell) + " is not a " + std::to_string(port.width) + "-bit value for " +
                    inQuotes(port.name) +
                    (isRounded        ? "; a spreadsheet has rounded it, so keep the column as text"
                     : port.lostZeros ? "; the rows above are binary without leading zeros"
                                      : "; write 0b or 0x before binary or hex digits")};
}

inline uint64_t parseCount(unsigned line, std::string_view cell, std::string_view column) {
  uint64_t count = 0;
  if (cell.substr(0, 1) == "-" || !parseDecimal(cell, 64, count))
    throw TableError(line, inQuotes(cell) + " under " + std::string(column) + " is not a count");
  return count;
}

/// How the cells of one column are spelt, as far as that tells binary from decimal.
struct ColumnSpelling {
  bool hasDecimal = false;
  bool hasLeadingZero = false;
  /// Of the cells with only 0s and 1s: whether some are as long as the column is wide, some are
  /// shorter, and some of those are too large for it in decimal.
  bool hasFull = false, hasShort = false, hasTooLarge = false;
  /// The first that could be either, such as 10, and whether another such differs from it.
  std::string doubt;
  unsigned doubtLine = 0;
  bool hasOtherDoubt = false;

  void add(std::string_view cell, unsigned width, unsigned line) {
    if (cell.empty() || cell.find_first_not_of("01") != cell.npos) {
      hasDecimal |= cell.size() != width && cell.find_first_of("23456789bo-") != cell.npos;
      hasDecimal |=
          cell.size() != width && (cell.substr(0, 2) == "0x" || cell.substr(0, 2) == "0X");
    } else if (cell.size() > 1 && cell[0] == '0') {
      hasLeadingZero = true;
    } else if (cell.size() >= width) {
      hasFull = true;
    } else if (hasShort = true; cell.size() > 1) {
      uint64_t value = 0;
      hasTooLarge |= !parseDecimal(cell, width, value);
      hasOtherDoubt |= doubtLine && cell != doubt;
      if (!doubtLine) {
        doubt = cell;
        doubtLine = line;
      }
    }
  }
  bool isAsTyped() const { return hasDecimal || hasLeadingZero; }
  bool hasLostZeros() const { return !isAsTyped() && (hasTooLarge || (hasFull && hasShort)); }
};

/// A spreadsheet saves 0010 as 10, which would read as ten. This looks at the first rows to come,
/// and marks the columns that have plainly lost their zeros, or refuses a table that may have.
/// `allowsDecimal` is for vectors and stimuli, where a lone such number is no cause for doubt.
inline void findLostZeros(TableLines &lines, char separator, std::vector<TablePort> &columns,
                          bool allowsDecimal) {
  TableLines rows = lines.preview();
  if (separator == ' ' && rows.peek(0).find('\t') == std::string_view::npos)
    return;
  std::vector<ColumnSpelling> seen(columns.size());
  for (TableCells row; readRow(rows, separator, row);) {
    row.cells.erase(std::remove(row.cells.begin(), row.cells.end(), ""), row.cells.end());
    for (size_t index = 0; row.cells.size() == columns.size() && index < columns.size(); ++index)
      if (columns[index].width > 1)
        seen[index].add(row.cells[index], columns[index].width, rows.number());
  }
  bool someLost = false, someAsTyped = false;
  unsigned doubts = 0;
  for (const ColumnSpelling &column : seen) {
    someLost |= column.hasLostZeros();
    someAsTyped |= column.isAsTyped();
    doubts += (column.doubtLine != 0) + column.hasOtherDoubt;
  }
  // Logisim-evolution reads vectors with tabs, and may have a full binary number beside a decimal.
  const bool restIsDecimal =
      someAsTyped ? !someLost || (allowsDecimal && separator == ' ') : allowsDecimal && doubts <= 1;
  for (size_t index = 0; index < columns.size(); ++index) {
    const ColumnSpelling &column = seen[index];
    columns[index].lostZeros =
        !column.isAsTyped() && (column.hasTooLarge || (someLost && !someAsTyped));
    if (column.doubtLine && !columns[index].lostZeros && !column.isAsTyped() && !restIsDecimal)
      throw TableError(column.doubtLine,
                       inQuotes(column.doubt) + " under " + inQuotes(columns[index].name) +
                           " may be decimal, or binary whose leading zeros a spreadsheet dropped; "
                           "keep the column as text, or write 0b or 0x before the digits");
  }
}

} // namespace gatec
