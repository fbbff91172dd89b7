// Reads the S-expression schematics of KiCad 6 and later.

#include "frontend/kicad/LabelText.h"
#include "frontend/kicad/SExpression.h"
#include "frontend/kicad/Schematic.h"

#include <charconv>
#include <cmath>

namespace gatec::kicad {
namespace {

constexpr unsigned kFirstVersionWithBracedOverbars = 20210606;
constexpr unsigned kFirstVersionNamingPowerByValue = 20230221;

unsigned wholeNumber(StringRef text, unsigned otherwise) {
  unsigned value = 0;
  return text.getAsInteger(10, value) ? otherwise : value;
}

Annotation readAnnotation(const Expression &path) {
  return {path.get("reference"), wholeNumber(path.get("unit"), 1), path.get("value")};
}

/// KiCad 10 writes stacked pins as one, numbered "[1,2,5-7]".
std::vector<std::string> stackedNumbers(StringRef number) {
  StringRef list = number;
  if (!list.consume_front("[") || !list.consume_back("]"))
    return {number.str()};
  SmallVector<StringRef> items;
  list.split(items, ',');
  std::vector<std::string> numbers;
  for (StringRef item : items) {
    const auto [first, last] = item.trim().split('-');
    const StringRef prefix = first.rtrim("0123456789");
    uint8_t low = 0;
    uint8_t high = 0;
    if (first.substr(prefix.size()).getAsInteger(10, low) ||
        last.substr(prefix.size()).getAsInteger(10, high))
      numbers.push_back(item.trim().str());
    else
      for (unsigned index = low; index <= high; ++index)
        numbers.push_back(formatv("{0}{1}", prefix, index));
  }
  return numbers;
}

class SchematicReader {
public:
  SchematicReader(StringRef text, StringRef path)
      : file(text, path, "kicad_sch", "a KiCad schematic"),
        version(wholeNumber(file.root().get("version"), ~0U)) {
    schematic.path = path;
    schematic.powerNamedByValue = version >= kFirstVersionNamingPowerByValue;
  }

  Schematic read() {
    for (const Expression &symbol : file.root().find("lib_symbols"))
      library[symbol[0].text()] = readLibrarySymbol(symbol);
    for (const Expression &item : file.root())
      readItem(item);
    return std::move(schematic);
  }

private:
  void readItem(const Expression &item) {
    if (item.is("wire") || item.is("bus")) {
      const Expression &ends = item.find("pts");
      schematic.segments.push_back({item.is("bus") ? Segment::Kind::Bus : Segment::Kind::Wire,
                                    point(ends[0], item), point(ends[1], item)});
    } else if (item.is("bus_entry")) {
      const Point at = position(item);
      schematic.segments.push_back(
          {Segment::Kind::BusEntry, at, at + point(item.find("size"), item)});
    } else if (item.is("junction")) {
      schematic.junctions.push_back(position(item));
    } else if (item.is("label")) {
      schematic.labels.push_back(readLabel(item, LabelKind::Local));
    } else if (item.is("text") || item.is("text_box")) {
      schematic.notes.push_back(item[0].text());
    } else if (item.is("global_label")) {
      schematic.labels.push_back(readLabel(item, LabelKind::Global));
    } else if (item.is("hierarchical_label")) {
      schematic.labels.push_back(readLabel(item, LabelKind::Hierarchical));
    } else if (item.is("symbol")) {
      schematic.symbols.push_back(readSymbol(item));
    } else if (item.is("sheet")) {
      schematic.sheets.push_back(readSheet(item));
    } else if (item.is("bus_alias")) {
      for (const Expression &member : item.find("members"))
        schematic.busAliases[name(item[0])].push_back(name(member));
    } else if (item.is("symbol_instances")) {
      for (const Expression &path : item)
        schematic.annotations[path[0].word()] = readAnnotation(path);
    } else if (item.is("uuid")) {
      schematic.uuid = item[0].text();
    }
  }

  int coordinate(StringRef text, const Expression &owner) const {
    double value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    value *= kUnitsPerMillimetre;
    if (error != std::errc() || end != text.end() || !(std::abs(value) <= kMaxCoordinate))
      fail("bad-position", file.placeOf(owner),
           formatv("this {0} has \"{1}\" for a coordinate", owner.word(), text));
    return std::lround(value);
  }

  Point point(const Expression &pair, const Expression &owner) const {
    return {coordinate(pair[0].word(), owner), coordinate(pair[1].word(), owner)};
  }

  Point position(const Expression &item) const { return point(item.find("at"), item); }

  std::string name(const Expression &atom) const {
    return version < kFirstVersionWithBracedOverbars ? modernOverbars(atom.text()) : atom.text();
  }

  Label readLabel(const Expression &item, LabelKind kind) const {
    const StringRef shape = (item.is("pin") ? item[1] : item.find("shape")[0]).word();
    return {name(item[0]), position(item), kind, parseLabelShape(shape)};
  }

  std::shared_ptr<LibrarySymbol> readLibrarySymbol(const Expression &item) const {
    auto symbol = std::make_shared<LibrarySymbol>();
    for (const Expression &child : item) {
      const StringRef first = child[0].word();
      if (child.is("symbol"))
        readUnit(child, *symbol);
      else if (child.is("power"))
        symbol->power =
            first == "local" ? LibrarySymbol::Power::Local : LibrarySymbol::Power::Global;
      else if (first == "Description" || first == "ki_description" || first == "ki_keywords")
        symbol->description += child[1].text() + " ";
    }
    for (const Expression &group : item.find("jumper_pin_groups")) {
      symbol->jumpers.push_back({group.text()});
      for (const Expression &number : group)
        symbol->jumpers.back().push_back(number.text());
    }
    if (item.hasFlag("duplicate_pin_numbers_are_jumpers"))
      for (const LibraryPin &pin : symbol->pins)
        symbol->jumpers.push_back({pin.number});
    return symbol;
  }

  /// A unit is named "SYMBOL_unit_style".
  void readUnit(const Expression &item, LibrarySymbol &symbol) const {
    const auto [front, style] = item[0].word().rsplit('_');
    const unsigned unit = wholeNumber(front.rsplit('_').second, 0);
    for (const Expression &pin : item)
      if (pin.is("pin"))
        for (std::string &number : stackedNumbers(pin.get("number")))
          symbol.pins.push_back({std::move(number), name(pin.find("name")[0]),
                                 parsePinType(pin[0].word()), position(pin), unit,
                                 wholeNumber(style, 0), pin.hasFlag("hide")});
  }

  Orientation readOrientation(const Expression &item) const {
    const int angle = coordinate(item.find("at")[2].word(), item) / kUnitsPerMillimetre;
    Orientation turned;
    for (int turns = (angle / 90) & 3; turns > 0; --turns)
      turned = {turned.yRow, Point{} - turned.xRow};
    if (const StringRef axis = item.find("mirror")[0].word(); !axis.empty()) {
      Point &row = axis == "x" ? turned.yRow : turned.xRow;
      row = Point{} - row;
    }
    return turned;
  }

  PlacedSymbol readSymbol(const Expression &item) const {
    PlacedSymbol symbol{.id = item.get("lib_id"), .uuid = item.get("uuid"), .at = position(item)};
    const std::string localName = item.get("lib_name");
    symbol.definition = library.lookup(localName.empty() ? symbol.id : localName);
    symbol.orientation = readOrientation(item);
    symbol.style = wholeNumber(item.get("body_style") + item.get("convert"), 1);
    symbol.annotation.unit = wholeNumber(item.get("unit"), 1);
    symbol.onBoard = item.get("on_board") != "no";
    symbol.inBom = item.get("in_bom") != "no";
    symbol.fitted = !item.hasFlag("dnp");
    for (const Expression &field : item) {
      const StringRef key = field.is("property") ? field[0].word() : "";
      if (key == "Reference")
        symbol.annotation.reference = field[1].text();
      else if (key == "Value")
        symbol.annotation.value = name(field[1]);
      else if (key == "Footprint")
        symbol.footprint = field[1].text();
    }
    for (const Expression &project : item.find("instances"))
      for (const Expression &path : project)
        if (path.is("path"))
          symbol.copies[path[0].word()] = readAnnotation(path);
    return symbol;
  }

  PlacedSheet readSheet(const Expression &item) const {
    PlacedSheet sheet{.uuid = item.get("uuid"), .at = position(item)};
    sheet.onBoard = item.get("on_board") != "no";
    sheet.fitted = !item.hasFlag("dnp");
    // The keys of the first two fields were once translated, so only their order is reliable.
    unsigned fieldCount = 0;
    for (const Expression &child : item)
      if (child.is("pin"))
        sheet.pins.push_back(readLabel(child, LabelKind::Hierarchical));
      else if (child.is("property") && ++fieldCount <= 2)
        (fieldCount == 1 ? sheet.name : sheet.file) = child[1].text();
      else if (child.is("property"))
        sheet.fields[child[0].text()] = child[1].text();
    return sheet;
  }

  ExpressionFile file;
  unsigned version;
  SymbolLibrary library;
  Schematic schematic;
};

} // namespace

Schematic parseSchematic(StringRef text, StringRef path) {
  return SchematicReader(text, path).read();
}

} // namespace gatec::kicad
