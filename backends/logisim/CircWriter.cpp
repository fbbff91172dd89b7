#include "backends/logisim/CircWriter.h"

#include "backends/logisim/Arrange.h"

#include <llvm/ADT/StringMap.h>
#include <pugixml.hpp>

namespace gatec::circ {
namespace {

std::string libraryNumber(StringRef name) {
  return std::to_string(llvm::find(kLibraries, name) - kLibraries);
}

pugi::xml_node addNode(pugi::xml_node parent, const char *tag, const Settings &attributes = {}) {
  pugi::xml_node node = parent.append_child(tag);
  for (const auto &[name, value] : attributes)
    node.append_attribute(name.c_str()) = printable(value).c_str();
  return node;
}

void addSettings(pugi::xml_node parent, const Settings &settings) {
  for (const auto &[name, value] : settings)
    if (name == "contents")
      addNode(parent, "a", {{"name", name}}).text() = value.c_str();
    else
      addNode(parent, "a", {{"name", name}, {"val", value}});
}

std::string spell(Point point) { return formatv("({0},{1})", point.x, point.y); }

/// A subcircuit is a box under its name, with its inputs down the left and outputs down the right.
Outline boxOf(const Diagram &diagram) {
  Outline box;
  size_t longest[2] = {};
  for (const Element &element : diagram.elements)
    if (element.is("Pin")) {
      box.pinLabels.push_back(element.setting("label").str());
      size_t &letters = longest[element.isOutputPin()];
      letters = std::max(letters, element.setting("label").size());
    }
  const int width =
      2 * kGrid + std::max(textWidth(longest[0] + longest[1]), textWidth(diagram.name.size()));
  int rows[2] = {kGrid, kGrid};
  for (const Element &element : diagram.elements)
    if (const bool isOutput = element.isOutputPin(); element.is("Pin"))
      box.ports.emplace_back(std::to_string(box.ports.size()),
                             Point{isOutput * width, rows[isOutput] += 2 * kGrid});
  box.bottomRight = {width, std::max(rows[0], rows[1]) + kGrid};
  return box;
}

void addAppearance(pugi::xml_node circuit, StringRef name, const Outline &box,
                   const Drawing &drawing) {
  constexpr Point kCorner{50, 50};
  const pugi::xml_node appearance = addNode(circuit, "appear");
  auto addShape = [&](const char *tag, Point at, Point size, Settings more) {
    more.insert(more.end(),
                {{"x", std::to_string(kCorner.x + at.x)}, {"y", std::to_string(kCorner.y + at.y)}});
    if (size != Point{})
      more.insert(more.end(),
                  {{"width", std::to_string(size.x)}, {"height", std::to_string(size.y)}});
    return addNode(appearance, tag, more);
  };
  auto addText = [&](StringRef text, Point at, const char *anchor, const char *size) {
    if (!text.trim().empty())
      addShape("text", at, {},
               {{"font-family", "SansSerif"}, {"font-size", size}, {"text-anchor", anchor}})
          .text() = printable(text).c_str();
  };
  addShape("rect", {}, box.bottomRight,
           {{"fill", "none"}, {"stroke", "#000000"}, {"stroke-width", "2"}});
  addText(name, {box.bottomRight.x / 2, 16}, "middle", "12");
  for (unsigned next = 0; const PlacedElement &part : drawing.parts) {
    if (!part.element.is("Pin"))
      continue;
    const bool isOutput = part.element.isOutputPin();
    const Point port = box.ports[next++].second;
    addText(part.element.setting("label"), port + Point{isOutput ? -5 : 5, 4},
            isOutput ? "end" : "start", "10");
    addShape("circ-port", port - Point{4, 4}, {8, 8},
             {{"pin", formatv("{0},{1}", part.location.x, part.location.y)}});
  }
  addShape("circ-anchor", {-3, -3}, {6, 6}, {{"facing", "east"}});
}

void addDrawing(pugi::xml_node circuit, const Drawing &drawing) {
  for (const Segment &wire : drawing.wires)
    addNode(circuit, "wire", {{"from", spell(wire.from)}, {"to", spell(wire.to)}});
  for (const auto &[element, location] : drawing.parts) {
    Settings attributes{{"loc", spell(location)}, {"name", element.name}};
    if (!element.library.empty())
      attributes.emplace(attributes.begin(), "lib", libraryNumber(element.library));
    addSettings(addNode(circuit, "comp", attributes), element.settings);
  }
}

PlacedElement titleOf(const Diagram &diagram) {
  return {
      {"Base", "Text", {{"text", diagram.name}, {"font", "SansSerif bold 18"}, {"halign", "left"}}},
      {20, 30}};
}

/// Without these, Logisim would open the file with no tool to poke or edit it.
void addTools(pugi::xml_node project) {
  const std::string base = libraryNumber("Base");
  addNode(addNode(project, "mappings"), "tool",
          {{"lib", base}, {"map", "Button3"}, {"name", "Menu Tool"}});
  const pugi::xml_node toolbar = addNode(project, "toolbar");
  for (const char *tool : {"Poke Tool", "Edit Tool", "Text Tool"})
    addNode(toolbar, "tool", {{"lib", base}, {"name", tool}});
}

struct XmlSink : pugi::xml_writer {
  explicit XmlSink(raw_ostream &out) : out(out) {}
  void write(const void *data, size_t size) override {
    out.write(static_cast<const char *>(data), size);
  }
  raw_ostream &out;
};

} // namespace

void writeCirc(const DiagramSet &diagrams, const Measure &measure, raw_ostream &out) {
  pugi::xml_document document;
  const pugi::xml_node project =
      addNode(document, "project", {{"source", "2.7.1"}, {"version", "1.0"}});
  for (const std::string library : kLibraries)
    addNode(project, "lib", {{"desc", "#" + library}, {"name", libraryNumber(library)}});
  addNode(project, "main", {{"name", diagrams.sheets.back().name}});
  addSettings(addNode(project, "options"), diagrams.options);
  addTools(project);

  llvm::StringMap<Outline> boxes;
  for (const Diagram &diagram : diagrams.sheets)
    boxes[diagram.name] = boxOf(diagram);
  const Measure measureAny = [&](const Element &element) {
    return element.library.empty() ? boxes[element.name] : measure(element);
  };
  for (const Diagram &diagram : llvm::reverse(diagrams.sheets)) {
    Drawing drawing = arrange(diagram, measureAny);
    drawing.parts.push_back(titleOf(diagram));
    const pugi::xml_node circuit = addNode(project, "circuit", {{"name", diagram.name}});
    addSettings(circuit, {{"circuit", diagram.name}});
    addAppearance(circuit, diagram.name, boxes[diagram.name], drawing);
    addDrawing(circuit, drawing);
  }
  XmlSink sink(out);
  document.save(sink, "  ");
}

} // namespace gatec::circ
