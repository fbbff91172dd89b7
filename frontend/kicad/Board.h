#pragma once

// A KiCad project with the drawing boiled away: components, and the nets that their pins are on.

#include "ir/Files.h"
#include "ir/TransistorNetwork.h"

namespace gatec::kicad {

enum class PinType : uint8_t {
  Passive,
  Input,
  Output,
  Bidirectional,
  TriState,
  OpenCollector,
  PowerIn,
  PowerOut,
  NoConnect,
};

/// An index into `Board::sheets`. The root is 0, and each sheet comes after its parent.
using SheetId = uint32_t;

struct Pin {
  std::string number;
  std::string name;
  PinType type = PinType::Passive;
  /// An index into `Board::nets`.
  Net net = 0;
  /// The units of one package may be drawn on different sheets.
  SheetId sheet = 0;
  unsigned unit = 1;
};

/// One physical part, with all its units.
struct Component {
  std::string reference;
  std::string value;
  /// The symbol's name in its library, without the library's.
  std::string symbol;
  std::string library;
  /// The library's description and keywords.
  std::string description;
  std::string footprint;
  std::vector<Pin> pins;
  SheetId sheet = 0;
  Place place;
  bool onBoard = true;
  bool inBom = true;
  /// False for a part marked "do not populate".
  bool fitted = true;
  /// The project lacks the symbol, so that its pins are unknown.
  bool symbolMissing = false;

  /// The letters that start the reference: "SW" for SW12.
  StringRef prefix() const;
  /// `U3 (74HC00)`, for messages.
  std::string describe() const;
};

/// In the order in which they claim the right to name a net.
enum class LabelKind : uint8_t { Global, Power, Local, Hierarchical, BusMember };
enum class LabelShape : uint8_t { Other, Input, Output };

struct NetLabel {
  std::string text;
  LabelKind kind = LabelKind::Local;
  SheetId sheet = 0;
  LabelShape shape = LabelShape::Other;
  /// It is a hierarchical label, or a member of one.
  bool leavesSheet = false;
};

struct BoardNet {
  /// The one that names the net comes first.
  std::vector<NetLabel> labels;

  StringRef name() const { return labels.empty() ? StringRef() : labels.front().text; }
};

/// One placement of a schematic file.
struct Sheet {
  std::string name;
  std::string file;
  SheetId parent = 0;
  /// The free text on it.
  std::vector<std::string> notes;
};

struct Board {
  std::string path;
  std::vector<Sheet> sheets;
  /// In the natural order of their references. Power symbols are not among them.
  std::vector<Component> components;
  std::vector<BoardNet> nets;
  std::vector<Diagnostic> warnings;

  /// "/alu/adder 1"
  std::string sheetPath(SheetId sheet) const;
};

bool isKicadFile(StringRef path);

/// Reads a .kicad_sch or .sch root sheet with all below it, or a .net or .xml netlist.
Board readBoard(StringRef path, const FileSource &files);

/// Writes `{"nets": [["Q1.1", "Q2.3"], ...]}`: every net of two or more pins.
void writeNetsJson(const Board &board, raw_ostream &out);

/// Both spellings of each type: "power_in" and the legacy "W".
PinType parsePinType(StringRef text);

} // namespace gatec::kicad
