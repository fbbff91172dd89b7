#pragma once

// Cuts a table into lines and cells, however it was saved.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gatec {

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
    if (++lineCount == 1 && line.substr(0, 3) == "\xEF\xBB\xBF")
      line.remove_prefix(3);
    return true;
  }

  /// What is yet to be read: at least `count` bytes, unless the text ends sooner. It lasts until
  /// the next call, and ends the last line's life.
  std::string_view peek(size_t count) {
    while (rest.size() <= count && refill()) {
    }
    if (skipFeed && !rest.empty() && rest[0] == '\n')
      rest.remove_prefix(1);
    skipFeed = false;
    return rest;
  }

  /// Moves past whole lines that peek() has shown.
  void skip(size_t bytes, unsigned lines) {
    rest.remove_prefix(bytes);
    lineCount += lines;
  }

  /// The whole lines of the next 64 KiB, to look at without reading them.
  TableLines preview() {
    std::string_view text = peek(kBlock + 1);
    if (text.size() > kBlock)
      text = text.substr(0, text.find_last_of("\r\n", kBlock) + 1);
    TableLines copy(text);
    copy.lineCount = lineCount;
    return copy;
  }

  /// Of the last line read, from 1.
  unsigned number() const { return lineCount; }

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
      throw TableError(lineCount + 1, "the line is over 16 MiB long");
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
  unsigned lineCount = 0;
  bool skipFeed = false;
};

/// UTF-16, a workbook and other binary files all have zero bytes.
constexpr const char *kNotText = "the file is not UTF-8 text; save it as that";
inline bool hasZeroByte(std::string_view text) { return text.find('\0') != std::string_view::npos; }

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
  return line.find_first_not_of(" \t,;\"|-~_=+:`") == std::string_view::npos;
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

/// Reads the next row that holds values.
inline bool readRow(TableLines &lines, char separator, TableCells &row) {
  for (std::string_view line; lines.next(line);)
    if (line = withoutComment(line); !isFiller(line)) {
      row.split(line, separator);
      return true;
    }
  return false;
}

} // namespace gatec
