#include "frontend/tables/TestVectors.h"

#include <llvm/Support/JSON.h>

namespace gatec {

bool VectorRow::countUp(ArrayRef<unsigned> inputs) {
  for (unsigned port : llvm::reverse(inputs)) {
    CellValue &cell = values[port];
    const uint64_t next = ((cell.word.value | ~cell.either) + 1) & cell.either;
    cell.word.value = (cell.word.value & ~cell.either) | next;
    if (next)
      return true;
  }
  return false;
}

VectorReader::VectorReader(TableLines source, ArrayRef<Port> ports)
    : lines(std::move(source)), ports(ports) {
  separator = findHeader(lines, header, [&](int &known) { return bindColumns(known); });
  for (auto [heading, column] : llvm::zip(headings, columns))
    heading.name = column.name;
  auto has = [&](Role role) {
    return llvm::any_of(columns, [&](const Column &column) { return column.role == role; });
  };
  if (has(Role::Tick) && (has(Role::Set) || has(Role::Sequence)))
    throw TableError(lines.number(), "use either <tick>, or <set> and <seq>");
  const bool hasSteps = has(Role::Tick) || has(Role::Set) || has(Role::Sequence);
  const bool isSpaced = separator == ' ' || separator == '\t';
  const Dialect dialect = hasSteps || (isSpaced && !hasBar) ? Dialect::Vectors
                          : separator == ' '                ? Dialect::Analysis
                                                            : Dialect::Table;
  rows.emplace(lines, separator, dialect);
  findLostZeros();
  usualStart = has(Role::Tick)               ? VectorRow::Start::Continue
               : dialect == Dialect::Vectors ? VectorRow::Start::Reset
                                             : VectorRow::Start::PowerUp;
  bool checksSomething = false;
  for (unsigned port = 0; port < ports.size(); ++port) {
    const bool isChecked = ports[port].isOutput() || ports[port].isClock();
    row.values.push_back(isChecked ? CellValue{.either = lowMask(ports[port].width)}
                                   : CellValue{ports[port].rest});
    checksSomething |= ports[port].isOutput() && hasColumn(port);
  }
  if (!checksSomething)
    throw TableError(lines.number(), "no column names an output, so no row could fail");
}

void VectorReader::findLostZeros() {
  std::vector<TablePort> values = headings;
  // A count is decimal whatever the other columns are, and one bit is never in doubt.
  for (auto [value, column] : llvm::zip(values, columns))
    if (column.role != Role::Port)
      value.width = 1;
  rows->findLostZeros(values);
  for (auto [heading, value] : llvm::zip(headings, values))
    heading.lostZeros = value.lostZeros;
}

std::optional<PlainRows> VectorReader::peekPlainRows(unsigned count) {
  constexpr size_t kLongestRow = 4096;
  const StringRef ahead = lines.peek(kLongestRow);
  const size_t end = ahead.take_front(kLongestRow - 1).find_first_of("\r\n");
  const StringRef line = ahead.take_front(end);
  if (end == StringRef::npos || line.find_first_not_of("01 \t,;|") != StringRef::npos)
    return std::nullopt;
  TableCells first;
  first.split(line, separator);
  if (first.cells.size() != columns.size())
    return std::nullopt;
  PlainRows plain{.length = end + 1 + ahead.substr(end).startswith("\r\n")};
  for (auto [cell, heading, column] : llvm::zip(first.cells, headings, columns)) {
    if (column.role != Role::Port || cell.size() != heading.width ||
        cell.find_first_not_of("01") != StringRef::npos)
      return std::nullopt;
    const size_t lowest = cell.data() + cell.size() - 1 - line.data();
    for (const Piece &piece : column.pieces)
      for (unsigned bit = 0; bit < piece.width; ++bit)
        plain.digits.push_back({{piece.port, piece.portLow + bit}, lowest - piece.columnLow - bit});
  }
  const size_t bytes = plain.length * count + PlainRows::kSpareBytes;
  plain.text = StringRef(lines.peek(bytes)).take_front(bytes);
  // A last row that ends in a bare return may be cut off from its line feed.
  if (plain.text.size() < bytes || plain.text[plain.length * count] == '\n')
    return std::nullopt;
  return plain;
}

bool VectorReader::hasColumn(unsigned port) const {
  return llvm::any_of(columns, [&](const Column &column) {
    return llvm::any_of(column.pieces, [&](const Piece &piece) { return piece.port == port; });
  });
}

std::string VectorReader::bindColumns(int &known) {
  hasBar = compactCells(header) != 0;
  headings = headingsOf(header.cells);
  columns.assign(headings.size(), {});
  std::vector<TablePort> names;
  for (const Port &port : ports)
    names.push_back({port.name, port.width});
  const auto clock = llvm::find_if(ports, std::mem_fn(&Port::isClock));
  std::vector<unsigned> unbound;
  for (unsigned index = 0; index < columns.size(); ++index) {
    const StringRef cell = header.cells[index];
    Column &column = columns[index];
    column.name = cell;
    column.role = cell.equals_insensitive("<set>")    ? Role::Set
                  : cell.equals_insensitive("<seq>")  ? Role::Sequence
                  : cell.equals_insensitive("<tick>") ? Role::Tick
                                                      : Role::Port;
    const int port = cell.equals_insensitive("<clk>") && clock != ports.end()
                         ? clock - ports.begin()
                         : findColumnPort(cell, names);
    if (column.role != Role::Port) {
      headings[index].width = 64;
    } else if (port < 0) {
      unbound.push_back(index);
    } else if (hasColumn(port)) {
      return "the column " + inQuotes(cell) + " stands twice";
    } else {
      headings[index].width = ports[port].width;
      column.pieces.push_back({0, static_cast<unsigned>(port), 0, ports[port].width});
    }
  }
  known = columns.size() - unbound.size();
  return unbound.empty() ? "" : bindByBits(unbound, known);
}

/// For a heading that states no width: that of the port which it spells another way, or else 1.
unsigned VectorReader::widthOfNamesake(StringRef name) const {
  const auto found =
      llvm::find_if(ports, [&](const Port &port) { return isSameName(port.name, name); });
  return found == ports.end() ? 1 : found->width;
}

/// For the columns that are spelt otherwise than their ports, or that split or join buses.
std::string VectorReader::bindByBits(ArrayRef<unsigned> unbound, int &known) {
  std::vector<Port> wanted, free;
  std::vector<unsigned> freeNumbers;
  for (unsigned index : unbound) {
    if (headings[index].width > 64)
      return "the column " + inQuotes(columns[index].name) + " is over 64 bits wide";
    if (!headings[index].width)
      headings[index].width = widthOfNamesake(headings[index].name);
    wanted.push_back({.name = std::string(headings[index].name), .width = headings[index].width});
  }
  for (unsigned port = 0; port < ports.size(); ++port)
    if (!hasColumn(port)) {
      free.push_back(ports[port]);
      freeNumbers.push_back(port);
    }
  const PortMatch match = matchPorts(wanted, free, {.anyDirection = true});
  known += unbound.size() - match.unmatched[0].size();
  if (!match.doubts.empty())
    return "the columns do not fit the ports: " + match.doubts.front();
  if (!match.unmatched[0].empty())
    return describeUnknown(unbound[match.unmatched[0].front()]);
  for (auto [column, port] : match.pairs)
    columns[unbound[column.port]].pieces.push_back(
        {column.bit, freeNumbers[port.port], port.bit, 1});
  return "";
}

std::string VectorReader::describeUnknown(unsigned column) const {
  if (!llvm::json::isUTF8(columns[column].name))
    return kNotText;
  std::string message = "the column " + inQuotes(columns[column].name) + " names no port";
  for (const Port &port : ports)
    if (message.size() < 400)
      message += (&port == ports.begin() ? "; the ports are " : ", ") + port.name +
                 (port.width > 1 ? formatv("[{0}]", port.width).str() : "");
  return message;
}

void VectorReader::followSequence(uint64_t set, uint64_t sequence) {
  if ((set == 0) != (sequence == 0))
    throw TableError(row.line, "<set> and <seq> must both be 0, or neither");
  if (set < lastSet)
    throw TableError(row.line, "the numbers under <set> may not fall");
  const bool continues = set && set == lastSet;
  if (continues && sequence <= lastSequence)
    throw TableError(row.line, "within a set, the numbers under <seq> must rise");
  row.start = continues ? VectorRow::Start::Continue : usualStart;
  row.ticksBefore = continues;
  row.isInSequence = set || usualStart == VectorRow::Start::Continue;
  lastSet = set;
  lastSequence = sequence;
}

const VectorRow *VectorReader::next() {
  if (!rows->next())
    return nullptr;
  rows->fit(headings);
  row.line = rows->line();
  uint64_t set = 0, sequence = 0;
  for (size_t index = 0; index < columns.size(); ++index) {
    const Column &column = columns[index];
    if (column.role != Role::Port) {
      (column.role == Role::Set        ? set
       : column.role == Role::Sequence ? sequence
                                       : row.ticksAfter) =
          parseCount(row.line, rows->cells()[index], column.name);
      continue;
    }
    const CellValue cell = rows->value(index, headings[index]);
    for (const Piece &piece : column.pieces) {
      CellValue &target = row.values[piece.port];
      if (piece.width == ports[piece.port].width && column.pieces.size() == 1) {
        target = cell;
        break;
      }
      auto copy = [&, mask = lowMask(piece.width)](uint64_t &to, uint64_t from) {
        to = (to & ~(mask << piece.portLow)) | (from >> piece.columnLow & mask) << piece.portLow;
      };
      copy(target.word.value, cell.word.value);
      copy(target.word.undefined, cell.word.undefined);
      copy(target.word.floating, cell.word.floating);
      copy(target.either, cell.either);
      copy(target.unknown, cell.unknown);
    }
  }
  followSequence(set, sequence);
  return &row;
}

} // namespace gatec
