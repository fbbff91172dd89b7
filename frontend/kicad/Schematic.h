#pragma once

// One schematic file as drawn, whichever format it was saved in. Positions are in KiCad's own
// unit, 100 nm, with y pointing down.

#include "frontend/kicad/Board.h"

#include <llvm/ADT/StringMap.h>

#include <memory>

namespace gatec::kicad {

constexpr int kUnitsPerMillimetre = 10'000;
constexpr int kUnitsPerMil = 254;
/// 50 metres. Sums of two coordinates cannot overflow below it.
constexpr int kMaxCoordinate = 500'000'000;

struct LibraryPin {
  std::string number;
  std::string name;
  PinType type = PinType::Passive;
  /// From the symbol's origin, with y pointing up.
  Point at;
  /// 0 for a pin of every unit, or of every body style.
  unsigned unit = 0;
  unsigned style = 0;
  bool hidden = false;
};

struct LibrarySymbol {
  std::vector<LibraryPin> pins;
  std::string description;
  enum class Power : uint8_t { No, Global, Local } power = Power::No;
  /// Sets of pin numbers that are joined inside the part.
  std::vector<std::vector<std::string>> jumpers;
};

using SymbolLibrary = llvm::StringMap<std::shared_ptr<const LibrarySymbol>>;

/// What differs between the copies of a symbol on a sheet that is placed more than once.
struct Annotation {
  std::string reference;
  unsigned unit = 1;
  /// Empty to keep the symbol's.
  std::string value;
};

/// Takes a library position to an offset on the sheet.
struct Orientation {
  Point xRow{1, 0};
  Point yRow{0, -1};

  Point apply(Point p) const { return {xRow.x * p.x + xRow.y * p.y, yRow.x * p.x + yRow.y * p.y}; }
};

struct PlacedSymbol {
  /// "Library:Name"
  std::string id;
  std::shared_ptr<const LibrarySymbol> definition;
  std::string uuid;
  Point at;
  Orientation orientation;
  unsigned style = 1;
  Annotation annotation;
  /// By the path of sheet UUIDs.
  llvm::StringMap<Annotation> copies;
  std::string footprint;
  bool onBoard = true;
  bool inBom = true;
  bool fitted = true;
};

struct Segment {
  enum class Kind : uint8_t { Wire, Bus, BusEntry };
  Kind kind = Kind::Wire;
  Point from;
  Point to;
};

struct Label {
  std::string text;
  Point at;
  LabelKind kind = LabelKind::Local;
  LabelShape shape = LabelShape::Other;
};

struct PlacedSheet {
  std::string name;
  std::string file;
  std::string uuid;
  Point at;
  std::vector<Label> pins;
  llvm::StringMap<std::string> fields;
  bool onBoard = true;
  bool fitted = true;
  /// It stands beside the root in a KiCad 10 project, and is read as a sheet below it.
  bool isTopLevel = false;
};

using BusAliases = llvm::StringMap<std::vector<std::string>>;

struct Schematic {
  std::string path;
  std::string uuid;
  std::vector<PlacedSymbol> symbols;
  std::vector<Segment> segments;
  std::vector<Point> junctions;
  std::vector<Label> labels;
  std::vector<std::string> notes;
  std::vector<PlacedSheet> sheets;
  BusAliases busAliases;
  /// KiCad 6 keeps every annotation in the root, by sheet path and symbol UUID.
  llvm::StringMap<Annotation> annotations;
  /// Before KiCad 8, a power symbol's pin named the net, and its value did not.
  bool powerNamedByValue = false;
};

/// Reads a .kicad_sch file.
Schematic parseSchematic(StringRef text, StringRef path);

/// Reads a .sch file of KiCad 5 or older. Its symbols are left without definitions.
Schematic parseLegacySchematic(StringRef text, StringRef path);

/// Adds the symbols of a .lib file that `library` does not have yet.
void parseLegacyLibrary(StringRef text, StringRef path, SymbolLibrary &library);

} // namespace gatec::kicad
