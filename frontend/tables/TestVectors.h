#pragma once

#include "frontend/PortMatch.h"
#include "frontend/tables/TableRows.h"

namespace gatec {

struct VectorRow {
  enum class Start {
    /// The row's inputs hold from power-up.
    PowerUp,
    /// Power up with the inputs at rest, and settle before they are set.
    Reset,
    /// Go on from the row before.
    Continue,
  };
  Start start = Start::PowerUp;
  /// Whether a later row may go on from this one.
  bool isInSequence = false;
  /// Ticks before the inputs are set, and after they have settled.
  uint64_t ticksBefore = 0;
  uint64_t ticksAfter = 0;
  unsigned line = 0;
  /// By port. An input with no column rests, and an output with none may be anything.
  std::vector<CellValue> values;

  /// Steps the bits that these ports leave open to their next combination, or returns false after
  /// the last.
  bool countUp(ArrayRef<unsigned> inputs);
};

/// Rows that are yet to be read. The first spells every value in full, in 0s and 1s, as a program
/// would; whether the others are laid out like it is for the caller to find.
struct PlainRows {
  static constexpr size_t kSpareBytes = 8;
  /// Of each row, with its line end.
  size_t length = 0;
  /// The rows, and kSpareBytes more.
  StringRef text;
  /// Where in a row each bit stands.
  std::vector<std::pair<PortBit, size_t>> digits;
};

/// Reads test vectors, or a truth table as such, a row at a time. Throws TableError.
class VectorReader {
public:
  /// Reads the header and matches it to `ports`, which must outlive the reader.
  VectorReader(TableLines lines, ArrayRef<Port> ports);

  /// The next row, which lasts until the next call, or null.
  const VectorRow *next();
  /// Looks at the next `count` rows, which skip() then moves past. Call only after next().
  std::optional<PlainRows> peekPlainRows(unsigned count);
  void skip(const PlainRows &plain, unsigned count) { lines.skip(plain.length * count, count); }
  /// Whether some column names this port, or a bit of it.
  bool hasColumn(unsigned port) const;

private:
  enum class Role { Port, Set, Sequence, Tick };
  /// A run of bits that a column and a port share.
  struct Piece {
    unsigned columnLow = 0;
    unsigned port = 0;
    unsigned portLow = 0;
    unsigned width = 0;
  };
  struct Column {
    std::string name;
    Role role = Role::Port;
    SmallVector<Piece, 1> pieces;
  };

  std::string bindColumns(int &known);
  std::string bindByBits(ArrayRef<unsigned> unbound, int &known);
  unsigned widthOfNamesake(StringRef name) const;
  void findLostZeros();
  std::string describeUnknown(unsigned column) const;
  void followSequence(uint64_t set, uint64_t sequence);

  TableLines lines;
  ArrayRef<Port> ports;
  TableCells header;
  char separator = ' ';
  bool hasBar = false;
  std::vector<Column> columns;
  std::vector<TablePort> headings;
  std::optional<TableRows> rows;
  VectorRow row;
  VectorRow::Start usualStart = VectorRow::Start::PowerUp;
  uint64_t lastSet = 0;
  uint64_t lastSequence = 0;
};

[[noreturn]] inline void refuseVectors(StringRef path, const TableError &error) {
  fail("bad-vectors", {.file = path.str(), .line = error.line}, error.what());
}

} // namespace gatec
