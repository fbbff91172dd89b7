#include "frontend/kicad/NetlistFile.h"

#include "frontend/kicad/LabelText.h"
#include "frontend/kicad/SExpression.h"
#include "ir/Limits.h"

#include <pugixml.hpp>

namespace gatec::kicad {
namespace {

constexpr const char *kNetlistKind = "a KiCad netlist";

void appendQuoted(StringRef text, std::string &out) {
  out += " \"";
  for (char c : text) {
    if (c == '"' || c == '\\')
      out += '\\';
    out += c;
  }
  out += '"';
}

/// It stops one level past the limit, which the reader of the result refuses.
void appendAsExpression(pugi::xml_node element, unsigned depth, std::string &out) {
  out += std::string("(") + element.name();
  for (pugi::xml_attribute attribute : element.attributes()) {
    out += std::string("(") + attribute.name();
    appendQuoted(attribute.value(), out);
    out += ')';
  }
  for (pugi::xml_node child : element.children())
    if (child.type() != pugi::node_element)
      appendQuoted(child.value(), out);
    else if (depth < kMaxNesting)
      appendAsExpression(child, depth + 1, out);
  out += ')';
}

/// KiCad writes both formats from one tree, so one reader serves both.
std::string xmlAsExpression(StringRef text, StringRef path) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!document.child("export"))
    refuseFileKind(text, path, kNetlistKind);
  if (!result)
    fail("bad-xml",
         {.file = path.str(), .line = unsigned(text.take_front(result.offset).count('\n') + 1)},
         result.description());
  std::string out;
  appendAsExpression(document.child("export"), 0, out);
  return out;
}

class NetlistReader {
public:
  NetlistReader(const Expression &root, StringRef path) : root(root) {
    board.path = path;
    board.sheets.push_back({"", path.str()});
    sheets["/"] = 0;
  }

  Board read() {
    for (const Expression &sheet : root.find("design"))
      if (sheet.is("sheet"))
        addSheet(sheet);
    for (const Expression &part : root.find("libparts")) {
      symbols[part.get("lib") + ":" + part.get("part")] = &part;
      for (const Expression &alias : part.find("aliases"))
        symbols[part.get("lib") + ":" + alias[0].text()] = &part;
    }
    for (const Expression &component : root.find("components"))
      addComponent(component);
    for (const Expression &net : root.find("nets"))
      addNet(net);
    for (Component &component : board.components)
      describePins(component);
    return std::move(board);
  }

private:
  void addSheet(const Expression &item) {
    const std::string path = item.get("name");
    const auto [above, name] = StringRef(path).rtrim('/').rsplit('/');
    if (sheets.try_emplace(path, board.sheets.size()).second)
      board.sheets.push_back({name.str(), item.find("title_block").get("source"),
                              above.empty() ? 0 : sheets.lookup(above.str() + "/")});
  }

  void addComponent(const Expression &item) {
    const Expression &source = item.find("libsource");
    Component component{.reference = item.get("ref"),
                        .value = item.get("value"),
                        .symbol = source.get("part"),
                        .library = source.get("lib"),
                        .description = source.get("description"),
                        .footprint = item.get("footprint"),
                        .sheet = sheets.lookup(item.find("sheetpath").get("names"))};
    component.place = {board.path, board.sheetPath(component.sheet)};
    for (const Expression &property : item) {
      const std::string name = property.is("property") ? property.get("name") : "";
      component.fitted &= name != "dnp";
      component.inBom &= name != "exclude_from_bom";
      component.onBoard &= name != "exclude_from_board";
    }
    if (components.try_emplace(component.reference, board.components.size()).second)
      board.components.push_back(std::move(component));
  }

  void addNet(const Expression &item) {
    const Net net = board.nets.size();
    board.nets.push_back({labelsOf(item.get("name"))});
    for (const Expression &node : item)
      if (const auto found = components.find(node.get("ref")); found != components.end()) {
        Component &component = board.components[found->second];
        component.pins.push_back({node.get("pin"), node.get("pinfunction"),
                                  parsePinType(StringRef(node.get("pintype")).split('+').first),
                                  net, component.sheet});
      }
  }

  /// A net is "/sheet/label", or has a global name, or one that KiCad made up.
  std::vector<NetLabel> labelsOf(StringRef name) const {
    if (name.empty() || name.startswith("Net-(") || name.startswith("unconnected-(") ||
        name.startswith("N-0"))
      return {};
    const size_t start = name.startswith("/") ? name.rfind('/') + 1 : 0;
    return {{unescapeLabel(modernOverbars(name.substr(start))),
             start ? LabelKind::Local : LabelKind::Global, sheets.lookup(name.take_front(start))}};
  }

  /// Older netlists name pins only in their list of symbols.
  void describePins(Component &component) {
    const Expression *symbol = symbols.lookup(component.library + ":" + component.symbol);
    if (!symbol)
      return;
    if (component.description.empty())
      component.description = symbol->get("description");
    llvm::StringMap<const Expression *> drawn;
    for (const Expression &pin : symbol->find("pins"))
      drawn[pin.get("num")] = &pin;
    for (Pin &pin : component.pins)
      if (const Expression *item = drawn.lookup(pin.number)) {
        pin.name = modernOverbars(item->get("name"));
        pin.type = parsePinType(item->get("type"));
      }
  }

  const Expression &root;
  Board board;
  llvm::StringMap<SheetId> sheets;
  llvm::StringMap<unsigned> components;
  llvm::StringMap<const Expression *> symbols;
};

} // namespace

Board readNetlistFile(StringRef text, StringRef path) {
  const bool isXml = skipPreamble(text).startswith("<");
  const std::string converted = isXml ? xmlAsExpression(text, path) : "";
  const ExpressionFile file(isXml ? StringRef(converted) : text, path, "export", kNetlistKind);
  return NetlistReader(file.root(), path).read();
}

} // namespace gatec::kicad
