#include "frontend/kicad/Hierarchy.h"

#include "frontend/kicad/NetJoiner.h"
#include "frontend/kicad/Project.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/MapVector.h>

namespace gatec::kicad {
namespace {

/// What the sheets of one project share while they are read.
struct BoardDraft {
  const Project &project;
  Board board;
  NetJoiner nets;
  /// The component that the next unit with this reference may belong to.
  llvm::StringMap<unsigned> packages;
  llvm::DenseSet<std::pair<unsigned, unsigned>> placedUnits;
  llvm::DenseSet<const Label *> warnedOf;
};

/// Adds one placement of a sheet, and those below it, to a board.
class SheetPlacer {
public:
  SheetPlacer(BoardDraft &draft, const SheetFile &file, const SheetPlacer *parent,
              const PlacedSheet &placement)
      : draft(draft), nets(draft.nets), file(file), parent(parent), placement(placement),
        id(draft.board.sheets.size()), firstWire(nets.addPieces(file.wires.size())),
        firstBus(nets.addPieces(file.buses.size())),
        topUuid(parent && !placement.isTopLevel ? parent->topUuid : file.schematic.uuid),
        uuidPath(parent && !placement.isTopLevel ? parent->uuidPath + "/" + placement.uuid : ""),
        onBoard(placement.onBoard && (!parent || parent->onBoard)),
        fitted(placement.fitted && (!parent || parent->fitted)) {
    draft.board.sheets.push_back(
        {placement.name, file.schematic.path, parent ? parent->id : 0, file.schematic.notes});
    sheetPath = draft.board.sheetPath(id);
  }

  void run() {
    for (const PlacedSymbol &symbol : file.schematic.symbols)
      addSymbol(symbol);
    for (const Label &label : file.schematic.labels)
      addLabel(label);
    for (size_t index = 0; index < file.children.size(); ++index)
      addChild(*file.children[index], file.schematic.sheets[index]);
    nameBusesAfterSheetPins();
    addBusEntries();
  }

private:
  Piece pieceAt(Point point, bool onBus = false) {
    const std::optional<unsigned> piece = (onBus ? file.buses : file.wires).pieceAt(point);
    return piece && !loosePoints[onBus].count(pointKey(point))
               ? (onBus ? firstBus : firstWire) + *piece
               : loosePiece(point, onBus);
  }

  /// A label on a pin holds on to the pin, and lets go of a wire that only passes by.
  Piece pieceForPin(Point point) {
    return file.wires.isMidSegment(point) ? loosePiece(point, false) : pieceAt(point);
  }

  Piece loosePiece(Point point, bool onBus) {
    const auto [entry, isNew] = loosePoints[onBus].try_emplace(pointKey(point));
    if (isNew)
      entry->second = nets.addPieces();
    return entry->second;
  }

  Place placeOf(Point at) const {
    auto rounded = [](int units) {
      return (units + kUnitsPerMillimetre / 2) / kUnitsPerMillimetre;
    };
    return {file.schematic.path, sheetPath, Point{rounded(at.x), rounded(at.y)}};
  }

  std::optional<std::string> variable(StringRef name) const {
    if (name == "SHEETNAME")
      return placement.name;
    if (name == "SHEETPATH")
      return sheetPath;
    const auto &fields = parent ? placement.fields : draft.project.variables;
    if (const auto field = fields.find(name); field != fields.end())
      return field->second;
    return parent ? parent->variable(name) : std::nullopt;
  }

  std::string shown(StringRef text) const {
    return unescapeLabel(expandVariables(text, [&](StringRef name) { return variable(name); }));
  }

  std::optional<BusLabel> parseBus(StringRef text) const {
    return parseBusLabel(text, draft.project.busAliases, file.schematic.path);
  }

  Annotation annotationOf(const PlacedSymbol &symbol) const {
    const Schematic &root = draft.project.root->schematic;
    auto lookup = [](const llvm::StringMap<Annotation> &map, StringRef key) -> const Annotation * {
      const auto found = map.find(key);
      return found == map.end() ? nullptr : &found->second;
    };
    const Annotation *copy =
        lookup(symbol.copies, topUuid.empty() ? uuidPath : "/" + topUuid + uuidPath);
    if (!copy && !root.annotations.empty())
      copy = lookup(root.annotations, uuidPath + "/" + symbol.uuid);
    Annotation result = copy ? *copy : symbol.annotation;
    result.value = shown(result.value.empty() ? symbol.annotation.value : result.value);
    return result;
  }

  /// Units with one reference are one package, unless the reference is unset or used twice.
  Component &packageFor(const PlacedSymbol &symbol, const Annotation &annotation) {
    std::vector<Component> &components = draft.board.components;
    unsigned &index = draft.packages.try_emplace(annotation.reference, ~0U).first->second;
    if (index != ~0U && !StringRef(annotation.reference).endswith("?") &&
        draft.placedUnits.insert({index, annotation.unit}).second)
      return components[index];
    index = components.size();
    draft.placedUnits.insert({index, annotation.unit});
    const auto [library, name] = StringRef(symbol.id).split(':');
    return components.emplace_back(
        Component{.reference = annotation.reference,
                  .value = annotation.value,
                  .symbol = (name.empty() ? library : name).str(),
                  .library = name.empty() ? "" : library.str(),
                  .description = symbol.definition ? symbol.definition->description : "",
                  .footprint = symbol.footprint,
                  .sheet = id,
                  .place = placeOf(symbol.at),
                  .onBoard = onBoard && symbol.onBoard,
                  .inBom = symbol.inBom,
                  .fitted = fitted && symbol.fitted,
                  .symbolMissing = !symbol.definition});
  }

  void addSymbol(const PlacedSymbol &symbol) {
    const Annotation annotation = annotationOf(symbol);
    std::vector<Pin> pins;
    if (symbol.definition)
      pins = connectPins(symbol, annotation);
    else
      draft.board.warnings.push_back(
          {"missing-symbol",
           placeOf(symbol.at),
           formatv("the project lacks the symbol \"{0}\" of {1}", symbol.id, annotation.reference),
           {},
           Severity::Warning});
    if (!StringRef(annotation.reference).startswith("#"))
      llvm::move(pins, std::back_inserter(packageFor(symbol, annotation).pins));
  }

  std::vector<Pin> connectPins(const PlacedSymbol &symbol, const Annotation &annotation) {
    const LibrarySymbol &definition = *symbol.definition;
    const bool isPower = definition.power != LibrarySymbol::Power::No;
    std::vector<Pin> pins;
    for (const LibraryPin &pin : definition.pins) {
      if ((pin.unit && pin.unit != annotation.unit) || (pin.style && pin.style != symbol.style))
        continue;
      const Piece piece = pin.type == PinType::NoConnect
                              ? nets.addPieces()
                              : pieceForPin(symbol.at + symbol.orientation.apply(pin.at));
      if (pin.type == PinType::PowerIn && (isPower || pin.hidden)) {
        const bool byValue = isPower && file.schematic.powerNamedByValue;
        nets.addLabel(piece, {byValue ? annotation.value : shown(pin.name), LabelKind::Power, id},
                      definition.power != LibrarySymbol::Power::Local);
      }
      pins.push_back({pin.number, pin.name, pin.type, piece, id, annotation.unit});
    }
    for (const std::vector<std::string> &numbers : definition.jumpers) {
      const Piece inside = nets.addPieces();
      for (const Pin &pin : pins)
        if (llvm::is_contained(numbers, pin.number))
          nets.join(inside, pin.net);
    }
    return pins;
  }

  void addLabel(const Label &label) {
    const NetLabel named{shown(label.text), label.kind, id, label.shape,
                         label.kind == LabelKind::Hierarchical};
    const std::optional<BusLabel> bus = parseBus(named.text);
    const Piece piece = pieceAt(label.at, bus.has_value());
    if (bus) {
      nets.addBusLabel(piece, *bus, named);
      labelledBuses.insert(piece);
      ++busNameUses[bus->isVector ? bus->prefix : named.text];
    } else {
      nets.addLabel(piece, named, label.kind == LabelKind::Global);
      warnOfColonRange(label);
    }
    if (named.leavesSheet)
      nets.join(piece, exits.try_emplace(named.text, piece).first->second);
  }

  void warnOfColonRange(const Label &label) {
    const std::optional<std::string> intended = intendedBusLabel(label.text);
    if (intended && draft.warnedOf.insert(&label).second)
      draft.board.warnings.push_back({"not-a-bus",
                                      placeOf(label.at),
                                      formatv("the label \"{0}\" names one net", label.text),
                                      {{"for a bus, write " + *intended}},
                                      Severity::Warning});
  }

  void addChild(const SheetFile &childFile, const PlacedSheet &sheet) {
    SheetPlacer child(draft, childFile, this, sheet);
    child.run();
    for (const Label &pin : sheet.pins) {
      const std::string name = child.shown(pin.text);
      const bool isBus = parseBus(name).has_value();
      const Piece piece = pieceAt(pin.at, isBus);
      if (const auto exit = child.exits.find(name); exit != child.exits.end())
        nets.join(piece, exit->second);
      if (isBus && !labelledBuses.contains(piece)) {
        const auto candidate = std::pair(pin.shape != LabelShape::Output, name);
        auto &chosen = unlabelledBuses.insert({piece, candidate}).first->second;
        chosen = std::min(chosen, candidate);
      }
    }
  }

  /// A bus with no label takes the name of a sheet pin, unless another bus here has that name.
  void nameBusesAfterSheetPins() {
    auto usesOf = [&](const std::string &name) -> unsigned & {
      const BusLabel bus = *parseBus(name);
      return busNameUses[bus.isVector ? bus.prefix : name];
    };
    for (const auto &[piece, pin] : unlabelledBuses)
      ++usesOf(pin.second);
    for (const auto &[piece, pin] : unlabelledBuses)
      if (usesOf(pin.second) == 1)
        nets.addBusLabel(piece, *parseBus(pin.second), {.sheet = id});
  }

  /// An entry conducts like a wire, unless it ends on a bus or on another entry alone.
  void addBusEntries() {
    auto isWired = [&](Point end) {
      return !file.buses.carriesEntry(end) &&
             (file.wires.pieceAt(end) || loosePoints[false].count(pointKey(end)));
    };
    for (const Segment &entry : file.schematic.segments)
      if (entry.kind == Segment::Kind::BusEntry && isWired(entry.from) && isWired(entry.to))
        nets.join(pieceAt(entry.from), pieceAt(entry.to));
  }

  BoardDraft &draft;
  NetJoiner &nets;
  const SheetFile &file;
  const SheetPlacer *parent;
  const PlacedSheet &placement;
  SheetId id;
  Piece firstWire;
  Piece firstBus;
  std::string topUuid;
  std::string uuidPath;
  std::string sheetPath;
  bool onBoard;
  bool fitted;
  /// Where pins and labels meet with no wire, and with no bus.
  llvm::DenseMap<uint64_t, Piece> loosePoints[2];
  /// The hierarchical labels.
  llvm::StringMap<Piece> exits;
  llvm::DenseSet<Piece> labelledBuses;
  /// The sheet pin that would name each: an output if there is one, then the first by name.
  llvm::MapVector<Piece, std::pair<bool, std::string>> unlabelledBuses;
  llvm::StringMap<unsigned> busNameUses;
};

} // namespace

Board readHierarchy(StringRef rootPath, const FileSource &files) {
  const Project project(rootPath, files);
  BoardDraft draft{project, {.path = rootPath.str()}};
  const PlacedSheet root;
  SheetPlacer(draft, *project.root, nullptr, root).run();
  draft.nets.finish(draft.board);
  return std::move(draft.board);
}

} // namespace gatec::kicad
