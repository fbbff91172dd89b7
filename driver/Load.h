#pragma once

#include "frontend/PartialDesign.h"
#include "ir/Files.h"

namespace gatec {

namespace logisim {
struct Project;
} // namespace logisim

/// A design as the user names it.
struct DesignSource {
  std::string path;
  /// The circuit to compile; empty for the file's main one.
  std::string top;
  /// Null for the disk.
  const FileSource *files = nullptr;
  /// Each is "LIBRARY=FILE": a Logisim file to read in place of a library that the design uses.
  std::vector<std::string> substitutions;
  /// A release of Logisim-evolution to follow in place of the one that wrote the file, or empty.
  std::string evolution;
  /// The parts file of a KiCad design, or empty.
  std::string parts;
  /// Ports from which a truth table's columns take the widths and directions that it leaves open.
  std::vector<Port> portsLike;

  /// `files`, or else the disk.
  const FileSource &reader() const;
  /// Refuses any of the above that this kind of file has no use for.
  void checkOptions() const;
};

/// Reads a design with the front end that its file name calls for, and verifies it.
Design loadDesign(const DesignSource &source);
/// The same, with the results that a truth table or a BLIF file leaves open.
PartialDesign loadPartialDesign(const DesignSource &source);
/// Whether the file's name says that it holds a truth table.
bool isTableFile(StringRef path);
/// A Logisim file as drawn, for those who need more than its logic.
logisim::Project loadProject(const DesignSource &source);

} // namespace gatec
