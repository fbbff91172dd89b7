#pragma once

#include "frontend/kicad/Wiring.h"

namespace gatec::kicad {

struct SheetFile {
  explicit SheetFile(Schematic drawn)
      : schematic(std::move(drawn)), wires(schematic, Segment::Kind::Wire),
        buses(schematic, Segment::Kind::Bus) {}

  Schematic schematic;
  Wiring wires;
  Wiring buses;
  /// One for each of `schematic.sheets`.
  std::vector<const SheetFile *> children;
  /// The size of what is drawn on it and on every sheet below; 0 while those are being read.
  uint64_t flatSize = 0;
  unsigned depth = 1;
};

/// Every file that a root sheet needs, each read once.
struct Project {
  Project(StringRef rootPath, const FileSource &files);

  const SheetFile *root = nullptr;
  BusAliases busAliases;
  llvm::StringMap<std::string> variables;
  llvm::StringMap<std::unique_ptr<SheetFile>> sheetFiles;
};

/// A file that `neighbour` names by a relative or absolute path, with slashes of either kind.
std::string pathBeside(StringRef neighbour, StringRef name);

} // namespace gatec::kicad
