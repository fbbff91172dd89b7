#pragma once

// Reads and prints tables of port values. Nothing here allocates for each row.

#include "ir/portable/Word.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gatec {

struct TablePort {
  std::string_view name;
  unsigned width = 1;
  bool isInput = true;
};

struct TableError : std::runtime_error {
  TableError(unsigned line, const std::string &message) : runtime_error(message), line(line) {}
  /// 0 for the table as a whole.
  unsigned line;
};

/// Moves past runs of eight bytes that each have `bits` under `mask`.
inline size_t skipEights(std::string_view text, size_t at, uint8_t mask, uint8_t bits) {
  constexpr uint64_t kEachByte = 0x0101010101010101;
  for (uint64_t eight = 0; at + 8 <= text.size(); at += 8)
    if (std::memcpy(&eight, &text[at], 8); (eight & mask * kEachByte) != bits * kEachByte)
      break;
  return at;
}

/// The lines of a text or an open file, whichever way they end.
class TableLines {
public:
  explicit TableLines(std::string_view text) : rest(text) {}
  explicit TableLines(std::FILE *file) : file(file) {}

  /// `line` lasts until the next call.
  bool next(std::string_view &line) {
    if ((rest.empty() && !refill()) || (skipFeed && rest[0] == '\n' && !skipOne()))
      return false;
    size_t end = skipEights(rest, 0, 0x20, 0x20); // No line end has that bit.
    while ((end < rest.size() || refill()) && rest[end] != '\n' && rest[end] != '\r')
      ++end;
    line = rest.substr(0, end);
    skipFeed = end < rest.size() && rest[end] == '\r';
    rest.remove_prefix(std::min(end + 1, rest.size()));
    if (++count == 1 && line.substr(0, 3) == "\xEF\xBB\xBF")
      line.remove_prefix(3);
    return true;
  }

  /// Of the last line read, from 1.
  unsigned number() const { return count; }

private:
  static constexpr size_t kBlock = 1 << 16, kLongestLine = 1 << 24;

  bool skipOne() {
    rest.remove_prefix(1);
    return !rest.empty() || refill();
  }

  bool refill() {
    if (!file)
      return false;
    const size_t kept = rest.size();
    if (kept > kLongestLine)
      throw TableError(count + 1, "the line is over 16 MiB long");
    if (kept)
      std::memmove(buffer.data(), rest.data(), kept);
    buffer.resize(kept + kBlock);
    const size_t added = std::fread(buffer.data() + kept, 1, kBlock, file);
    if (std::ferror(file))
      throw TableError(0, "cannot read the file");
    rest = {buffer.data(), kept + added};
    return added != 0;
  }

  std::FILE *file = nullptr;
  std::vector<char> buffer;
  std::string_view rest;
  unsigned count = 0;
  bool skipFeed = false;
};

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t'))
    text.remove_prefix(1);
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t'))
    text.remove_suffix(1);
  return text;
}

inline bool equalIgnoringCase(std::string_view a, std::string_view b) {
  auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](char x, char y) { return lower(x) == lower(y); });
}

/// Whether the text, which starts with '#', goes on as `#DIV/0!`, `#NAME?` or `#N/A` does.
inline bool startsSpreadsheetError(std::string_view text) {
  const std::string_view cell = text.substr(1, text.find_first_of(" \t,;|\"") - 1);
  const bool isShouted = cell.size() > 3 && (cell.back() == '!' || cell.back() == '?') &&
                         cell.find_first_of("abcdefghijklmnopqrstuvwxyz#") == cell.npos;
  return isShouted || cell == "N/A" || cell == "N/D" || cell == "NV";
}

/// A spreadsheet's error is left in, to be refused as a value.
inline std::string_view withoutComment(std::string_view line) {
  size_t at = line.find('#');
  while (at != line.npos && startsSpreadsheetError(line.substr(at)))
    at = line.find('#', at + 1);
  return line.substr(0, at);
}

/// Whether a line is empty, or only rules the table off.
inline bool isFiller(std::string_view line) {
  return line.find_first_not_of(" \t,;\"|-~_=+:") == std::string_view::npos;
}

/// In the order to try them. A space stands for any run of spaces, tabs and `|`.
constexpr char kTableSeparators[] = {',', ';', ' ', '\t'};

/// One line's cells, unquoted and trimmed, without empty ones at the end.
class TableCells {
public:
  std::vector<std::string_view> cells;
  /// For each `|`, the number of cells before it.
  std::vector<size_t> bars;

  void split(std::string_view line, char separator) {
    cells.clear();
    bars.clear();
    unquoted.clear();
    unquoted.reserve(line.size());
    auto ends = [&](char c) { return c == separator || (separator == ' ' && isGap(c)); };
    for (size_t at = 0; at < line.size(); ++at) {
      while (at < line.size() && line[at] == ' ')
        ++at;
      const size_t start = at;
      const std::string_view quoted = at < line.size() && line[at] == '"' ? unquote(line, at) : "";
      const size_t afterQuote = at;
      at = skipEights(line, at, 0xf8, '0');
      while (at < line.size() && !ends(line[at]))
        ++at;
      const bool isQuoted = afterQuote != start;
      const std::string_view cell = isQuoted ? quoted : trimmed(line.substr(start, at - start));
      if (isQuoted && !trimmed(line.substr(afterQuote, at - afterQuote)).empty())
        cells.push_back(trimmed(line.substr(start, at - start)));
      else if (cell == "|")
        bars.push_back(cells.size());
      else if (separator != ' ' || !cell.empty())
        cells.push_back(cell);
      if (at < line.size() && line[at] == '|')
        bars.push_back(cells.size());
    }
    while (!cells.empty() && cells.back().empty())
      cells.pop_back();
  }

private:
  static bool isGap(char c) { return c == '\t' || c == '|'; }

  /// Moves `at` from the opening quote to just past the closing one.
  std::string_view unquote(std::string_view line, size_t &at) {
    const size_t start = unquoted.size();
    while (++at < line.size() && (line[at] != '"' || (++at < line.size() && line[at] == '"')))
      unquoted += line[at];
    return std::string_view(unquoted).substr(start);
  }

  std::string unquoted;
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

inline std::string inQuotes(std::string_view text) {
  return '"' + std::string(text.substr(0, 80)) + (text.size() > 80 ? "...\"" : "\"");
}

inline TableError badValue(unsigned line, std::string_view cell, const TablePort &port) {
  return {line, inQuotes(cell) + " is not a " + std::to_string(port.width) + "-bit value for " +
                    inQuotes(port.name) + "; write 0b or 0x before binary or hex digits"};
}

/// A header cell such as `data[8]` or `data[7..0]`. The width is 0 if it states none.
inline TablePort splitHeading(std::string_view cell) {
  const size_t open = cell.rfind('[');
  if (open == std::string_view::npos || open == 0 || cell.back() != ']')
    return {cell, 0};
  std::string_view number = cell.substr(open + 1, cell.size() - open - 2);
  const size_t end = std::min(number.find_first_of(".:"), number.size());
  const bool isRange = number.substr(end) == "..0" || number.substr(end) == ":0";
  uint64_t value = 0;
  if (!parseDecimal(isRange ? number.substr(0, end) : number, 16, value) || value + isRange == 0)
    return {cell, 0};
  return {trimmed(cell.substr(0, open)), static_cast<unsigned>(value + isRange)};
}

/// The one port that a header cell names, or -1. Letter case counts only where it decides.
inline int findColumnPort(std::string_view cell, const std::vector<TablePort> &ports) {
  const TablePort heading = splitHeading(cell);
  for (int pass = 0; pass < 5; ++pass) {
    const std::string_view name = pass == 2 || pass == 4 ? heading.name : cell;
    int found = -1, count = 0;
    for (size_t index = 0; index < ports.size(); ++index) {
      const std::string_view known = pass ? trimmed(ports[index].name) : ports[index].name;
      if ((pass < 3 ? known == name : equalIgnoringCase(known, name)) &&
          (name.size() == cell.size() || heading.width == ports[index].width)) {
        found = static_cast<int>(index);
        ++count;
      }
    }
    if (count)
      return count == 1 ? found : -1;
  }
  return -1;
}

/// Reads up to the first line whose cells `fault` accepts, by returning "", and gives that line's
/// separator. Lines above it are titles. `fault` also counts the cells that it knows, so that the
/// likeliest header is the one complained of.
template <typename Fault>
char findHeader(TableLines &lines, TableCells &header, Fault fault) {
  constexpr unsigned kMostTitles = 50;
  TableError best(0, "the table is empty");
  int bestKnown = -1;
  std::string_view line;
  for (unsigned titles = 0; titles < kMostTitles && lines.next(line);) {
    const bool isComment = isFiller(withoutComment(line));
    titles += !isComment;
    // A name may hold a '#', so try the whole line first.
    for (const std::string_view text : {line, withoutComment(line)})
      for (const char separator : kTableSeparators) {
        header.split(text, separator);
        int known = 0;
        const std::string message = header.cells.empty() ? "no columns" : fault(known);
        if (message.empty())
          return separator;
        if (!isComment && known > bestKnown) {
          best = TableError(lines.number(), message);
          bestKnown = known;
        }
      }
  }
  throw TableError(best);
}

/// Reads the next row that holds values.
inline bool readRow(TableLines &lines, char separator, TableCells &row) {
  for (std::string_view line; lines.next(line);)
    if (line = withoutComment(line); !isFiller(line)) {
      row.split(line, separator);
      return true;
    }
  return false;
}

inline TableError badRowLength(unsigned line, size_t found, size_t wanted) {
  return {line, "the row has " + std::to_string(found) + " values, but the header has " +
                    std::to_string(wanted) + " columns"};
}

inline uint64_t parseCount(unsigned line, std::string_view cell, std::string_view column) {
  uint64_t count = 0;
  if (cell.substr(0, 1) == "-" || !parseDecimal(cell, 64, count))
    throw TableError(line, inQuotes(cell) + " under " + std::string(column) + " is not a count");
  return count;
}

/// Reads a stimulus: a header of input names and perhaps `<tick>`, then rows of values. Columns
/// of outputs are passed over. Throws TableError.
class StimulusReader {
public:
  struct Setting {
    /// An index into the ports given.
    unsigned port;
    Word value;
  };
  /// The current row.
  std::vector<Setting> settings;
  uint64_t ticks = 0;

  StimulusReader(TableLines source, std::vector<TablePort> allPorts)
      : lines(std::move(source)), ports(std::move(allPorts)) {
    separator = findHeader(lines, row, [this](int &known) { return bindColumns(known); });
  }

  bool next() {
    if (!readRow(lines, separator, row))
      return false;
    if (row.cells.size() != columns.size())
      throw badRowLength(lines.number(), row.cells.size(), columns.size());
    Setting *setting = settings.data();
    for (size_t index = 0; index < columns.size(); ++index) {
      const int port = columns[index];
      const std::string_view cell = row.cells[index];
      if (port == kTick)
        ticks = parseCount(lines.number(), cell, "<tick>");
      else if (port == kBlank && !cell.empty())
        throw TableError(lines.number(), inQuotes(cell) + " is in a column with no name");
      else if (port >= 0 && ports[port].isInput &&
               !parseValue(cell, ports[port].width, setting++->value))
        throw badValue(lines.number(), cell, ports[port]);
    }
    return true;
  }

  unsigned line() const { return lines.number(); }

private:
  static constexpr int kUnknown = -1, kTick = -2, kBlank = -3;

  std::string bindColumns(int &known) {
    std::string fault;
    columns.clear();
    settings.clear();
    for (const std::string_view cell : row.cells) {
      const int port = cell.empty()                        ? kBlank
                       : equalIgnoringCase(cell, "<tick>") ? kTick
                                                           : findColumnPort(cell, ports);
      known += port >= 0 || port == kTick;
      if (port == kUnknown && fault.empty())
        fault = "the column " + inQuotes(cell) + " names no input" + inputList();
      else if (fault.empty() && port != kBlank && std::count(columns.begin(), columns.end(), port))
        fault = "the column " + inQuotes(cell) + " stands twice";
      columns.push_back(port);
      if (port >= 0 && ports[port].isInput)
        settings.push_back({static_cast<unsigned>(port), {}});
    }
    return fault;
  }

  std::string inputList() const {
    std::string list;
    for (const TablePort &port : ports)
      if (port.isInput && list.size() < 400)
        list += (list.empty() ? "; the inputs are " : ", ") + std::string(port.name) +
                (port.width > 1 ? '[' + std::to_string(port.width) + ']' : "");
    return list;
  }

  TableLines lines;
  std::vector<TablePort> ports;
  TableCells row;
  std::vector<int> columns;
  char separator = ',';
};

/// Prints rows in binary, as CSV or as aligned text. Every row has the same length.
class TablePrinter {
public:
  TablePrinter(const std::vector<TablePort> &ports, bool csv) {
    auto isInput = [](const TablePort &port) { return port.isInput; };
    const bool hasBar = !csv && std::is_partitioned(ports.begin(), ports.end(), isInput);
    for (size_t index = 0; index < ports.size(); ++index) {
      const TablePort &port = ports[index];
      std::string gap = index == 0 ? "" : csv ? "," : " ";
      if (hasBar && index && ports[index - 1].isInput && !port.isInput)
        gap = " | ";
      const std::string name = heading(port.name, csv);
      const size_t letters = std::count_if(name.begin(), name.end(), [](char c) {
        return (c & 0xC0) != 0x80; // Not the tail of a UTF-8 sequence.
      });
      const size_t size = csv ? 0 : std::max<size_t>(letters, port.width);
      head.append(gap).append(csv ? 0 : size - letters, ' ').append(name);
      blank.append(gap).append(csv ? 0 : size - port.width, ' ');
      fields.push_back({blank.size(), port.width});
      blank.append(port.width, '0');
    }
    head += csv ? "\n" : '\n' + std::string(blank.size(), '-') + '\n';
    blank += '\n';
  }

  const std::string &header() const { return head; }
  /// A row of zeros, and where in it a port's bit stands.
  const std::string &zeroRow() const { return blank; }
  size_t position(size_t port, unsigned bit) const {
    return fields[port].start + fields[port].width - 1 - bit;
  }

  /// Appends a row. `valueOf(i)` gives the Word of port i.
  template <typename ValueOf>
  void appendRow(std::string &out, ValueOf valueOf) const {
    out += blank;
    char *row = out.data() + (out.size() - blank.size());
    for (size_t index = 0; index < fields.size(); ++index) {
      const Word word = valueOf(index);
      char *digit = row + fields[index].start;
      unsigned bit = fields[index].width;
      for (; bit >= 4 && !word.undefined; digit += 4)
        std::memcpy(digit, kNibbles + 4 * (word.value >> (bit -= 4) & 15), 4);
      while (bit)
        *digit++ = word.digit(--bit);
    }
  }

private:
  static constexpr const char *kNibbles =
      "0000000100100011010001010110011110001001101010111100110111101111";

  static std::string heading(std::string_view name, bool csv) {
    if (name.find_first_of(csv ? ",;\"\r\n" : ",;\"\r\n \t|#") == std::string_view::npos)
      return std::string(name);
    std::string text = "\"";
    for (const char c : name)
      text.append(c == '"' ? 2 : 1, c);
    return text + '"';
  }

  struct Field {
    size_t start;
    unsigned width;
  };
  std::vector<Field> fields;
  std::string head;
  std::string blank;
};

} // namespace gatec
