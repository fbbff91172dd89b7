#pragma once

#include "ir/Llvm.h"

namespace gatec::verilog {

constexpr size_t kColumns = 100;

/// Writes indented lines, breaking long ones at their loosest operator.
class LineWriter {
public:
  explicit LineWriter(raw_ostream &out) : out(out) {}

  /// Spaces before each line.
  unsigned indent = 0;

  void line(StringRef code);
  /// Any text at all: no tool can take it for code or for a directive.
  void comment(StringRef text);
  /// Neither indented nor broken.
  void verbatim(StringRef text) { put(0, text); }
  /// One blank line before the next, unless either is the first or last of a module's body.
  void gap() { gapWanted = lastIndent == indent; }

private:
  void put(size_t margin, StringRef text);
  void wrap(size_t margin, size_t hangingMargin, StringRef code);

  raw_ostream &out;
  bool gapWanted = false;
  std::optional<unsigned> lastIndent;
};

} // namespace gatec::verilog
