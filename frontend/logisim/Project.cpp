#include "frontend/logisim/Project.h"

#include "frontend/tables/ImageSize.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <pugixml.hpp>

namespace gatec::logisim {

std::optional<StringRef> Attributes::find(StringRef name) const {
  for (const Attribute &attribute : llvm::reverse(list))
    if (attribute.name == name)
      return attribute.value;
  return std::nullopt;
}

void Attributes::set(StringRef name, StringRef value) {
  Attribute changed{name.str(), value.str()};
  llvm::erase_if(list, [&](const Attribute &attribute) { return attribute.name == changed.name; });
  list.push_back(std::move(changed));
}

const Circuit *Project::findCircuit(StringRef name) const {
  auto found = llvm::find_if(circuits, [&](const Circuit &each) { return each.name == name; });
  return found == circuits.end() ? nullptr : &*found;
}

const Circuit &Project::chooseCircuit(StringRef name) const {
  if (const Circuit *circuit = findCircuit(name.empty() ? StringRef(main) : name))
    return *circuit;
  std::vector<std::string> names;
  for (const Circuit &circuit : circuits)
    names.push_back('"' + circuit.name + '"');
  fail("unknown-circuit", {path}, formatv("there is no circuit named \"{0}\"", name),
       {{"the file has " + llvm::join(names, ", ")}});
}

std::optional<Version::Number> Version::parseNumber(StringRef text) {
  // A release comes after all of its numbered builds.
  Number number{0, 0, 0, 1000};
  unsigned count = 0;
  for (; count < number.size() && !text.consumeInteger(10, number[count]); ++count)
    text.consume_front(".");
  return count ? std::optional(number) : std::nullopt;
}

std::optional<Point> parsePoint(StringRef text) {
  // Far enough for any drawing, and near enough that sums of coordinates fit an int.
  constexpr int kFarthest = 100'000'000;
  auto read = [](StringRef digits, int &value) {
    return !digits.trim("() ").getAsInteger(10, value) && value >= -kFarthest && value <= kFarthest;
  };
  const auto [x, y] = text.split(',');
  Point point;
  return read(x, point.x) && read(y, point.y) ? std::optional(point) : std::nullopt;
}

namespace {

/// What a file that is not Logisim's seems to be, judging by how it starts.
StringRef guessFileKind(StringRef text) {
  const StringRef start = text.ltrim().take_front(512);
  if (start.empty())
    return "it is empty";
  if (start.contains_insensitive("<html") || start.startswith_insensitive("<!doctype html"))
    return "it is an HTML page; download the raw file, not the page that shows it";
  if (start.startswith("PK"))
    return "it is a zip archive";
  if (start.startswith("version https://git-lfs"))
    return "it is a Git LFS pointer to the real file";
  if (start.startswith("{"))
    return "it is JSON, as from CircuitVerse";
  if (start.contains("<circuit>"))
    return "it looks like a circuit from the Digital simulator";
  return start.contains("<?xml") || start.startswith("<") ? "it is XML of another kind"
                                                          : "it is not XML";
}

Version readVersion(pugi::xml_node root) {
  const StringRef source = root.attribute("source").as_string("2.7.1");
  const StringRef notice = root.child_value();
  Version version{.number = Version::parseNumber(source).value_or(Version{}.number)};
  // Logisim-ITA's numbers overlap evolution's, but have four parts.
  const bool saysEvolution = notice.contains_insensitive("evolution");
  const bool looksIta =
      notice.contains("altervista") || (source.count('.') >= 3 && version.since(2, 8));
  if (source.contains("HC"))
    version.dialect = Dialect::HolyCross;
  else if (looksIta && !saysEvolution)
    version.dialect = Dialect::Ita;
  else if (saysEvolution || version.since(2, 13))
    version.dialect = Dialect::Evolution;
  return version;
}

class ProjectReader {
public:
  explicit ProjectReader(StringRef path) : place{path.str()} {}

  Project read(pugi::xml_node root) {
    Project project{.path = place.file, .version = readVersion(root)};
    for (pugi::xml_node node : root.children()) {
      const StringRef tag = node.name();
      if (tag == "lib")
        project.libraries.push_back({get(node, "name"), get(node, "desc")});
      else if (tag == "circuit")
        project.circuits.push_back(readCircuit(node));
      else if (tag == "vhdl")
        project.vhdlEntities.push_back(get(node, "name"));
      else if (tag == "main")
        project.main = get(node, "name");
      else if (tag == "options")
        project.options = readSettings(node);
    }
    if (project.circuits.empty())
      fail("bad-file", place, "the file has no circuit");
    if (!project.findCircuit(project.main))
      project.main = project.circuits.front().name;
    return project;
  }

private:
  std::string checked(StringRef text) const {
    const llvm::UTF8 *next = text.bytes_begin();
    if (!llvm::isLegalUTF8String(&next, text.bytes_end()))
      fail("bad-file", place,
           formatv("a text is not valid UTF-8 after \"{0}\"",
                   text.take_front(next - text.bytes_begin()).take_back(40)));
    return text.str();
  }

  std::string get(pugi::xml_node node, const char *name) const {
    return checked(node.attribute(name).value());
  }

  Point getPoint(pugi::xml_node node, const char *name) const {
    if (const std::optional<Point> point = parsePoint(node.attribute(name).value()))
      return *point;
    fail("bad-file", place,
         formatv("a <{0}> has {1}=\"{2}\", which is not a position", node.name(), name,
                 get(node, name)));
  }

  Attributes readSettings(pugi::xml_node parent) const {
    Attributes attributes;
    for (pugi::xml_node node : parent.children("a"))
      attributes.list.push_back(
          {get(node, "name"), checked(node.attribute("val").as_string(node.child_value()))});
    return attributes;
  }

  Wire readWire(pugi::xml_node node) const {
    const Wire wire{getPoint(node, "from"), getPoint(node, "to")};
    if (wire.from.x != wire.to.x && wire.from.y != wire.to.y)
      fail("bad-file", {place.file, place.sheet, wire.from},
           "a wire is neither horizontal nor vertical");
    return wire;
  }

  Shape readShape(pugi::xml_node node) const {
    Shape shape{.tag = checked(node.name()), .text = checked(node.child_value())};
    for (pugi::xml_attribute attribute : node.attributes())
      shape.attributes.list.push_back({checked(attribute.name()), checked(attribute.value())});
    return shape;
  }

  Circuit readCircuit(pugi::xml_node parent) {
    Circuit circuit{.name = get(parent, "name")};
    place.sheet = circuit.name;
    circuit.attributes = readSettings(parent);
    for (pugi::xml_node node : parent.children()) {
      const StringRef tag = node.name();
      if (tag == "wire")
        circuit.wires.push_back(readWire(node));
      else if (tag == "comp")
        circuit.components.push_back(
            {get(node, "lib"), get(node, "name"), getPoint(node, "loc"), readSettings(node)});
      else if (tag == "appear")
        for (pugi::xml_node shape : node.children())
          circuit.appearance.push_back(readShape(shape));
    }
    for (const Component &component : circuit.components) {
      imageWords += countWordsInRuns(component.attributes.get("contents"));
      checkImageWords(imageWords, place);
    }
    place.sheet.clear();
    return circuit;
  }

  Place place;
  uint64_t imageWords = 0;
};

} // namespace

Project parseProject(StringRef text, StringRef path) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  const pugi::xml_node root = document.child("project");
  if (!root || (!root.attribute("source") && !root.child("circuit")))
    fail("not-logisim", {path.str()}, "this is not a Logisim file: " + guessFileKind(text).str());
  if (!result) {
    const unsigned line = 1 + text.take_front(result.offset).count('\n');
    const bool cutShort = !text.contains("</project>");
    fail("bad-file", {.file = path.str(), .line = line},
         cutShort ? std::string("the file is cut short")
                  : "the XML is broken: " + StringRef(result.description()).lower());
  }
  return ProjectReader(path).read(root);
}

} // namespace gatec::logisim
