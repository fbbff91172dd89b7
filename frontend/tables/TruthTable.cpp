#include "frontend/tables/TruthTable.h"

#include "frontend/PortMatch.h"
#include "frontend/tables/TableRows.h"
#include "ir/Limits.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/JSON.h>

#include <bit>
#include <cmath>

namespace gatec {
namespace {

/// What the cells of a column that states no width say about it.
class WidthEvidence {
public:
  void add(StringRef cell) {
    if (cell.equals_insensitive("x") || cell == "-" || cell.startswith("<"))
      return;
    Word word;
    const bool isBinary = cell.find_first_not_of("01xX-E") == StringRef::npos;
    // Hex such as 0x1 or 0x10 is spelt with binary's digits too.
    allHexPrefixed &= cell.size() > 2 && cell.startswith("0x");
    sameLength &= isBinary && (!length || length == cell.size());
    length = cell.size();
    if (cell.find_first_not_of("01") == StringRef::npos)
      mostBinaryDigits = std::max(mostBinaryDigits, length);
    if (cell.startswith_insensitive("0b"))
      needed = std::max<size_t>(needed, cell.size() - 2 - cell.count('_'));
    else if (parseValue(cell, kMaxWidth, word))
      needed = std::max<size_t>(needed, std::bit_width(word.value | word.undefined));
  }

  unsigned width() const { return length && sameLength && !allHexPrefixed ? length : needed; }
  size_t mostBinaryDigits = 0;

private:
  size_t length = 0;
  size_t needed = 1;
  bool sameLength = true;
  bool allHexPrefixed = true;
};

class TruthTableReader {
public:
  TruthTableReader(StringRef text, StringRef path, ArrayRef<Port> like) : text(text), like(like) {
    table.path = path;
  }

  TruthTable read() {
    if (hasZeroByte(text))
      throw TableError(0, kNotText);
    readHeader();
    findWidths();
    makePorts();
    forEachRow([&](TableRows &rows) { addRow(rows); });
    findDirections();
    putInputsFirst();
    return std::move(table);
  }

private:
  [[noreturn]] void refuse(const std::string &message) const {
    throw TableError(headerLine, message);
  }

  char separatorOf(std::string_view heading, std::string_view row) {
    for (const char mark : {',', ';'})
      if (row.find(mark) != std::string_view::npos)
        return mark;
    auto count = [&](std::string_view line, char mark) {
      header.split(line, mark);
      return header.cells.size();
    };
    const size_t values = count(row, ' ');
    const bool namesHoldSpaces = count(heading, ' ') > values && count(heading, '\t') == values;
    return values > 1 && namesHoldSpaces ? '\t' : ' ';
  }

  /// The header is the line above the first row.
  void readHeader() {
    TableLines lines(text);
    std::string_view heading, firstRow;
    for (std::string_view line; firstRow.empty() && lines.next(line);) {
      if (isFiller(withoutComment(line)))
        continue;
      header.split(withoutComment(line), separatorOf(heading, withoutComment(line)));
      compactCells(header);
      if (headerLine && looksLikeRow(header.cells)) {
        firstRow = line;
      } else {
        heading = line;
        headerLine = lines.number();
      }
    }
    if (firstRow.empty())
      throw TableError(0, headerLine ? "this is no truth table: it has no header with rows under it"
                                     : "the table is empty");
    if (!llvm::json::isUTF8(withoutComment(heading)))
      refuse(kNotText);
    separator = separatorOf(heading, withoutComment(firstRow));
    // In a name, a '#' follows no space.
    header.split(heading.substr(0, std::min(heading.find(" #"), heading.find("\t#"))), separator);
    bar = compactCells(header);
    dialect = bar && separator == ' ' ? Dialect::Analysis : Dialect::Table;
    columns = headingsOf(header.cells);
  }

  TableLines linesBelowHeader() const {
    TableLines lines(text);
    for (std::string_view line; lines.number() < headerLine;)
      lines.next(line);
    return lines;
  }

  void forEachRow(function_ref<void(TableRows &)> visit) const {
    TableLines lines = linesBelowHeader();
    for (TableRows rows(lines, separator, dialect); rows.next();)
      visit(rows);
  }

  void findWidths() {
    std::vector<WidthEvidence> evidence(columns.size());
    if (llvm::any_of(columns, [](const TablePort &column) { return !column.width; }))
      forEachRow([&](TableRows &rows) {
        if (rows.cells().size() == columns.size())
          for (auto [seen, cell] : llvm::zip(evidence, rows.cells()))
            seen.add(cell);
      });
    std::vector<TablePort> known;
    for (const Port &port : like)
      known.push_back({port.name, port.width});
    SmallVector<size_t> guessed;
    for (auto [column, cell, seen] : llvm::zip(columns, header.cells, evidence)) {
      if (const int port = findColumnPort(cell, known); port >= 0)
        column = {known[port].name.size() == cell.size() ? cell : column.name, known[port].width};
      if (!column.width) {
        column.width = seen.width();
        guessed.push_back(&column - columns.data());
      }
      if (column.name.front() == '<' && column.name.back() == '>')
        refuse("with a " + std::string(cell) + " column these are test vectors, not a truth table");
      if (column.width > kMaxWidth)
        refuse(formatv("the column \"{0}\" is over {1} bits wide", cell, kMaxWidth));
    }
    TableLines lines = linesBelowHeader();
    TableRows(lines, separator, dialect).findLostZeros(columns);
    for (const size_t index : guessed)
      if (columns[index].lostZeros && evidence[index].mostBinaryDigits > 1)
        columns[index].width = std::min<size_t>(evidence[index].mostBinaryDigits, kMaxWidth);
  }

  void makePorts() {
    llvm::StringSet<> names;
    for (auto [column, cell] : llvm::zip(columns, header.cells)) {
      if (!names.insert(column.name).second)
        refuse("the column " + inQuotes(cell) + " stands twice");
      table.ports.push_back({.name = std::string(column.name),
                             .width = column.width,
                             .place = {.file = table.path, .line = headerLine}});
      rowLength += column.width;
    }
  }

  void addRow(TableRows &rows) {
    rows.fit(columns);
    table.lines.push_back(rows.line());
    for (size_t index = 0; index < columns.size(); ++index) {
      const CellValue cell = rows.value(index, columns[index]);
      for (unsigned bit = columns[index].width; bit-- > 0;)
        table.digits += cell.either >> bit & 1 ? '-' : cell.word.digit(bit);
    }
  }

  StringRef rowStart(size_t row, size_t bits) const {
    return StringRef(table.digits).substr(row * rowLength, bits);
  }

  bool takeDirectionsFromLike() {
    const PortMatch match = matchPorts(table.ports, like, {.anyDirection = true});
    if (!match.unmatched[0].empty() || !match.doubts.empty())
      return false;
    for (auto [column, port] : match.pairs)
      table.ports[column.port].direction = like[port.port].direction;
    return true;
  }

  bool tellsRowsApart(size_t firstBit, size_t bits) const {
    llvm::DenseSet<StringRef> seen;
    for (size_t row = 0; row < table.lines.size(); ++row)
      seen.insert(rowStart(row, firstBit + bits).drop_front(firstBit));
    return seen.size() == table.lines.size();
  }

  /// The fewest columns that could tell the rows apart, if they are plainly the inputs.
  size_t inferInputColumns() const {
    const size_t rows = table.lines.size();
    for (size_t count = 0, bits = 0; count < columns.size() && bits < 64;
         bits += columns[count++].width) {
      double covered = 0;
      bool countsUp = true;
      for (size_t row = 0; row < rows; ++row) {
        covered += std::ldexp(1, rowStart(row, bits).count('-') - bits);
        uint64_t number = 0;
        countsUp &= !rowStart(row, bits).getAsInteger(2, number) && number == row;
      }
      if (covered > 1)
        continue;
      // Rows in another order might have their outputs first.
      if (countsUp || bits == 0 ||
          (covered == 1 && tellsRowsApart(0, bits) && !tellsRowsApart(rowLength - bits, bits)))
        return count;
      break;
    }
    refuse("the rows do not show where the inputs end: put a | before the first output's name");
  }

  void findDirections() {
    if (!bar && takeDirectionsFromLike())
      return;
    for (Port &port : llvm::drop_begin(table.ports, bar ? bar : inferInputColumns()))
      port.direction = Direction::Output;
  }

  void putInputsFirst() {
    std::vector<size_t> order;
    for (Direction direction : {Direction::Input, Direction::Output}) {
      table.inputBits = order.size();
      size_t start = 0;
      for (const Port &port : table.ports)
        for (unsigned bit = 0; bit < port.width; ++bit, ++start)
          if (port.direction == direction)
            order.push_back(start);
    }
    table.outputBits = rowLength - table.inputBits;
    if (!table.outputBits)
      refuse("the table has no output column");
    for (size_t row = 0; row < table.lines.size(); ++row) {
      const std::string written = rowStart(row, rowLength).str();
      for (size_t bit = 0; bit < rowLength; ++bit)
        table.digits[row * rowLength + bit] = written[order[bit]];
      if (rowStart(row, table.inputBits).find_first_of("xE") != StringRef::npos)
        throw TableError(table.lines[row], "a truth table's inputs are 0, 1 or -");
    }
    std::stable_partition(table.ports.begin(), table.ports.end(), std::mem_fn(&Port::isInput));
  }

  StringRef text;
  ArrayRef<Port> like;
  TruthTable table;
  TableCells header;
  unsigned headerLine = 0;
  char separator = ' ';
  Dialect dialect = Dialect::Table;
  size_t bar = 0;
  std::vector<TablePort> columns;
  size_t rowLength = 0;
};

} // namespace

TruthTable readTruthTable(StringRef text, StringRef path, ArrayRef<Port> like) {
  try {
    return TruthTableReader(text, path, like).read();
  } catch (const TableError &error) {
    fail("bad-table", {.file = path.str(), .line = error.line}, error.what());
  }
}

} // namespace gatec
