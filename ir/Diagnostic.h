#pragma once

#include "ir/Llvm.h"

#include <compare>
#include <exception>

namespace llvm::json {
class OStream;
} // namespace llvm::json

namespace gatec {

/// A position on a sheet, in the drawing's own units.
struct Point {
  int x = 0;
  int y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  auto operator<=>(const Point &) const = default;
};

/// Where something is: on a sheet of a drawing, or on a line of a text file. Any field may be
/// absent.
struct Place {
  std::string file;
  std::string sheet;
  std::optional<Point> point;
  unsigned line = 0;

  /// "lab3.circ: ALU (340,210)" or "rows.txt:12".
  std::string text() const;
};

enum class Severity { Warning, Error };

struct Note {
  std::string message;
  Place place;
};

/// A message for the person who drew the circuit. `code` is stable; `message` may be reworded.
struct Diagnostic {
  std::string code;
  Place place;
  std::string message;
  std::vector<Note> notes;
  Severity severity = Severity::Error;

  std::string text() const;
  void writeJson(llvm::json::OStream &json) const;
};

/// Thrown for input that gatec refuses. The command line prints it and exits with status 2.
class Error : public std::exception {
public:
  explicit Error(Diagnostic diagnostic)
      : diagnostic(std::move(diagnostic)), rendered(this->diagnostic.text()) {}
  const char *what() const noexcept override { return rendered.c_str(); }

  Diagnostic diagnostic;

private:
  std::string rendered;
};

[[noreturn]] void fail(StringRef code, Place place, std::string message,
                       std::vector<Note> notes = {});

} // namespace gatec
