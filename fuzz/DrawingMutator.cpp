// A part that nothing touches is soon optimised away. So each new or changed part is wired in,
// by tunnels at the ports where gatec's own reader says that they are.

#include "fuzz/Mutator.h"

#include "frontend/logisim/parts/Parts.h"

#include <llvm/ADT/StringExtras.h>
#include <pugixml.hpp>

namespace gatec::logisim {
namespace {

using fuzz::Dice;

constexpr const char *kAttributeTable =
#include "fuzz/logisim-attributes.txt.inc"
    ;

/// The changes go through gatec's Project, so they keep only what gatec reads.
std::string printProject(const Project &project, StringRef release) {
  pugi::xml_document document;
  auto add = [](pugi::xml_node parent, StringRef tag, const std::vector<Attribute> &attributes) {
    pugi::xml_node node = parent.append_child(tag.str().c_str());
    for (const Attribute &attribute : attributes)
      node.append_attribute(attribute.name.c_str()) = attribute.value.c_str();
    return node;
  };
  auto addSettings = [&](pugi::xml_node node, const Attributes &settings) {
    for (const Attribute &setting : settings.list)
      add(node, "a", {{"name", setting.name}, {"val", setting.value}});
    return node;
  };
  auto spell = [](Point point) { return formatv("({0},{1})", point.x, point.y).str(); };
  const pugi::xml_node root = add(document, "project", {{"source", release.str()}});
  for (const Library &library : project.libraries)
    add(root, "lib", {{"name", library.name}, {"desc", library.description}});
  add(root, "main", {{"name", project.main}});
  addSettings(add(root, "options", {}), project.options);
  for (const Circuit &circuit : project.circuits) {
    const auto sheet =
        addSettings(add(root, "circuit", {{"name", circuit.name}}), circuit.attributes);
    const pugi::xml_node shapes = add(sheet, "appear", {});
    for (const Shape &shape : circuit.appearance)
      add(shapes, shape.tag, shape.attributes.list).text() = shape.text.c_str();
    for (const Wire &wire : circuit.wires)
      add(sheet, "wire", {{"from", spell(wire.from)}, {"to", spell(wire.to)}});
    for (const Component &part : circuit.components)
      addSettings(add(sheet, "comp",
                      {{"lib", part.library}, {"name", part.name}, {"loc", spell(part.location)}}),
                  part.attributes);
  }
  struct : pugi::xml_writer {
    void write(const void *data, size_t size) override {
      text.append(static_cast<const char *>(data), size);
    }
    std::string text;
  } writer;
  document.save(writer, "");
  return writer.text;
}

class DrawingEditor {
public:
  DrawingEditor(Project &project, Dice &dice)
      : project(project), circuit(project.circuits[dice.below(project.circuits.size())]),
        parts(circuit.components), dice(dice) {
    StringRef(kAttributeTable).split(table, '\n', -1, false);
  }

  void edit() {
    const size_t choice = dice.below(16);
    if (parts.empty() || choice < 6)
      addPart();
    else if (choice < 11)
      changePart();
    else if (choice == 11)
      parts.erase(parts.begin() + dice.below(parts.size()));
    else if (choice == 12)
      parts[dice.below(parts.size())].attributes.set("label", dice.pick(parts).label());
    else if (choice == 13)
      addWire();
    else if (choice == 14)
      startAfresh();
    else
      for (unsigned count = 0; count < 20; ++count)
        setAtRandom(dice.oneIn(2) ? circuit.attributes : project.options, "#");
  }

private:
  std::optional<std::vector<PartPort>> ports(const Component &part) {
    // What these remember of a circuit does not outlast an edit.
    const FileSource disk;
    Libraries libraries(disk);
    try {
      return portsOf(part, {&project, &circuit}, libraries);
    } catch (const Error &) {
      return std::nullopt;
    }
  }

  std::string library(StringRef description) {
    for (const Library &known : project.libraries)
      if (known.description == description)
        return known.name;
    project.libraries.push_back({description.str(), description.str()});
    return description.str();
  }

  /// A row of the table is a name and its values, where "N" is any number. The name has the mark
  /// "#" if it is for a circuit or a file. Returns the name, or nothing if the mark is wrong.
  StringRef setAtRandom(Attributes &attributes, StringRef mark = "") {
    SmallVector<StringRef> row;
    dice.pick(table).split(row, ';');
    if (row.front().consume_front("#") == mark.empty())
      return {};
    const StringRef value = dice.pick(ArrayRef<StringRef>(row).drop_front());
    attributes.set(row.front(), value == "N" ? awkwardNumber(dice) : value.str());
    return row.front();
  }

  /// Looks for a setting that the part reads: it moves a port, or nonsense in it is refused.
  void changeSetting(Component &part) {
    const size_t portCount = ports(part).value_or(std::vector<PartPort>()).size();
    for (unsigned tries = 0; tries < 60; ++tries) {
      Component changed = part;
      const StringRef name = setAtRandom(changed.attributes);
      const auto placed = ports(changed);
      if (name.empty() || !placed)
        continue;
      Component spoilt = part;
      spoilt.attributes.set(name, "?");
      if (placed->size() != portCount || !ports(spoilt) || dice.oneIn(30)) {
        part = changed;
        return;
      }
    }
  }

  void attach(StringRef name, Point at, unsigned width, std::vector<Attribute> settings) {
    settings.push_back({"width", std::to_string(width)});
    parts.push_back({library("#Wiring"), name.str(), at, {std::move(settings)}});
  }

  void wireIn(const Component &part) {
    for (const PartPort &port : ports(part).value_or(std::vector<PartPort>())) {
      const unsigned width = std::max(port.width, 1U);
      const bool drives = port.role == PortRole::Output;
      if (dice.oneIn(8))
        continue;
      if (dice.oneIn(2))
        attach("Tunnel", port.point, width, {{"label", formatv("n{0}_{1}", width, dice.below(4))}});
      if (!drives && width == 1 && dice.oneIn(6))
        attach("Clock", port.point, width, {});
      else if (!drives && dice.oneIn(4))
        attach("Constant", port.point, width, {{"value", awkwardNumber(dice)}});
      else if (drives || !dice.oneIn(3))
        attach("Pin", port.point, width, {{"output", drives ? "true" : "false"}});
    }
  }

  void addPart() {
    static constexpr ArrayRef<PartType> (*kFamilies[])() = {
        wiringParts,      gateParts,  plexerParts,   arithmeticParts,
        multiplyingParts, bitParts,   flipFlopParts, registerParts,
        memoryParts,      inputParts, displayParts,  logicArrayParts,
        cornellParts,     floatParts, ttlParts,      bfhParts};
    const auto family = dice.pick(kFamilies);
    Component part{library(family == cornellParts ? "#CS3410-Components" : "#Wiring"),
                   dice.pick(family()).name,
                   {int(dice.below(30)) * 100, int(dice.below(30)) * 100}};
    if (dice.oneIn(8))
      part = {"", dice.pick(project.circuits).name, part.location};
    while (dice.oneIn(2))
      changeSetting(part);
    parts.push_back(part);
    wireIn(part);
  }

  static bool isFitting(const Component &part) {
    return llvm::is_contained(ArrayRef<StringRef>{"Pin", "Tunnel", "Constant", "Clock"}, part.name);
  }

  void changePart() {
    size_t index = dice.below(parts.size());
    while (isFitting(parts[index]) && !dice.oneIn(20))
      index = dice.below(parts.size());
    Component part = parts[index];
    parts.erase(parts.begin() + index);
    for (const PartPort &port : ports(part).value_or(std::vector<PartPort>()))
      llvm::erase_if(parts, [&](const Component &other) {
        return other.location == port.point && isFitting(other);
      });
    changeSetting(part);
    parts.push_back(part);
    wireIn(part);
  }

  void startAfresh() {
    parts.clear();
    circuit.wires.clear();
    addPart();
  }

  void addWire() {
    const Point from = dice.pick(parts).location, to = dice.pick(parts).location;
    circuit.wires.push_back({from, {from.x, to.y}});
    circuit.wires.push_back({{from.x, to.y}, to});
  }

  Project &project;
  Circuit &circuit;
  std::vector<Component> &parts;
  Dice &dice;
  SmallVector<StringRef> table;
};

} // namespace
} // namespace gatec::logisim

namespace gatec::fuzz {

std::string mutateDrawing(const std::string &text, Dice &dice) {
  static constexpr const char *kReleases[] = {"2.3.1", "2.7.1", "2.16.1.4", "2.13.22", "2.15.0",
                                              "3.3.1", "3.8.0", "4.1.0",    "4.0.4-HC"};
  try {
    logisim::Project project = logisim::parseProject(text, "design.circ");
    logisim::DrawingEditor(project, dice).edit();
    const StringRef release = StringRef(text).split("source=\"").second.split('"').first;
    return logisim::printProject(project, dice.oneIn(10) ? dice.pick(kReleases) : release);
  } catch (const Error &) {
    return mutateText(text, dice);
  }
}

} // namespace gatec::fuzz
