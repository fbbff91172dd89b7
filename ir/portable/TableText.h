#pragma once

// Reads and prints tables of port values. Nothing here allocates for each row.

#include "ir/portable/TableValues.h"

namespace gatec {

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
    if (hasZeroByte(line))
      throw TableError(0, kNotText);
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

inline TableError badRowLength(unsigned line, size_t found, size_t wanted) {
  return {line, "the row has " + std::to_string(found) + " values, but the header has " +
                    std::to_string(wanted) + " columns"};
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
    std::vector<TablePort> named;
    for (const int port : columns)
      if (port != kBlank)
        named.push_back(port >= 0 ? ports[port] : TablePort());
    findLostZeros(lines, separator, named, /*allowsDecimal=*/true);
    for (size_t index = 0, next = 0; index < columns.size(); next += columns[index++] != kBlank)
      if (columns[index] >= 0)
        ports[columns[index]] = named[next];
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
      else if (port >= 0 && ports[port].isInput && !parseValue(cell, ports[port], setting++->value))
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
