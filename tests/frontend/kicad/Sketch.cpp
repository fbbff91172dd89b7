#include "tests/frontend/kicad/Sketch.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::test {
namespace {

using Words = SmallVector<StringRef>;

Words splitAt(StringRef text, StringRef separators) {
  Words words;
  llvm::SplitString(text, words, separators);
  return words;
}

class Sketcher {
public:
  void add(StringRef statement) {
    const Words w = splitAt(statement, " ");
    column += 10;
    if (w.empty())
      return;
    if (w[0].startswith("("))
      body += statement;
    else if (w[0] == "wire" || w[0] == "bus")
      body += formatv("({0} (pts (xy {1} {2}) (xy {3} {4})))", w[0], w[1], w[2], w[3], w[4]);
    else if (w[0] == "entry")
      body += formatv("(bus_entry (at {0} {1}) (size {2} {3}))", w[1], w[2],
                      number(w[3]) - number(w[1]), number(w[4]) - number(w[2]));
    else if (w[0] == "dot")
      body += formatv("(junction (at {0} {1}))", w[1], w[2]);
    else if (w[0] == "label" || w[0] == "global")
      addLabel(w[0] == "label" ? "label" : "global_label", w[1], number(w[2]), number(w[3]));
    else if (w[0] == "export")
      for (size_t row = 1; row < w.size(); ++row)
        addLabel("hierarchical_label", w[row], column, row);
    else if (w[0] == "pin")
      addSymbol(w[1], "TestPoint", pinText("1", "~", 0), number(w[2]), number(w[3]));
    else if (w[0] == "sheet")
      addSheet(w);
    else
      addPart(w);
    body += "\n";
  }

  std::string library;
  std::string body;

private:
  static int number(StringRef text) { return std::stoi(text.str()); }

  static std::string pinText(StringRef number, StringRef name, int row) {
    return formatv(R"((pin passive line (at 0 {0} 0) (name "{1}") (number "{2}")))", -row, name,
                   number);
  }

  void addLabel(StringRef kind, StringRef text, int x, int y) {
    body += formatv(R"(({0} "{1}" (at {2} {3} 0)))",
                    text == "GND" || text == "VCC" ? "global_label" : kind, text, x, y);
  }

  void addSymbol(StringRef reference, StringRef kind, StringRef pins, int x, int y) {
    const auto [symbol, value] = kind.split('/');
    library += formatv(R"((symbol "L{0}:{1}" (symbol "{1}_1_1" {2})))", column, symbol, pins);
    body += formatv(R"((symbol (lib_id "L{0}:{1}") (at {2} {3} 0) (unit 1))"
                    R"((property "Reference" "{4}") (property "Value" "{5}")))",
                    column, symbol, x, y, reference, value.empty() ? symbol : value);
  }

  void addPart(const Words &words) {
    std::string pins;
    for (size_t row = 2; row < words.size(); ++row) {
      const auto [pin, net] = words[row].split('=');
      const auto [number, name] = pin.split(':');
      pins += llvm::isDigit(pin[0]) ? pinText(number, name, row)
                                    : pinText(std::to_string(row - 1), pin, row);
      if (!net.empty())
        addLabel("label", net, column, row);
    }
    addSymbol(words[0], words[1], pins, column, 0);
  }

  void addSheet(const Words &words) {
    std::string pins;
    for (size_t row = 3; row < words.size(); ++row) {
      const auto [pin, net] = words[row].split('=');
      pins += formatv(R"((pin "{0}" input (at {1} {2} 0)))", pin, column, row);
      if (!net.empty())
        addLabel("label", net, column, row);
    }
    body += formatv(R"((sheet (at {0} 0) (uuid "{1}") (property "Sheetname" "{1}"))"
                    R"((property "Sheetfile" "{2}") {3}))",
                    column, words[1], words[2], pins);
  }

  /// Each statement draws in a column of its own, clear of any points that the test gives.
  int column = 1000;
};

} // namespace

std::string sketch(StringRef statements, StringRef library, unsigned version) {
  Sketcher sketcher;
  for (StringRef statement : splitAt(statements, ";\n"))
    sketcher.add(statement);
  return formatv("(kicad_sch (version {0}) (uuid \"root\")\n(lib_symbols {1}{2})\n{3})", version,
                 library, sketcher.library, sketcher.body);
}

SketchedProject &SketchedProject::add(StringRef path, StringRef text) {
  files[path.str()] = text;
  return *this;
}

std::string SketchedProject::read(StringRef path) const {
  if (!exists(path))
    fail("cannot-read", {path.str()}, "no such file");
  return files.at(path.str());
}

DesignSource SketchedProject::source() const {
  return {.path = root, .files = this, .parts = exists("parts.toml") ? "parts.toml" : ""};
}

std::string SketchedProject::nets() const {
  std::string json;
  llvm::raw_string_ostream out(json);
  kicad::writeNetsJson(loadBoard(source()), out);
  std::vector<std::string> nets;
  for (StringRef line : splitAt(json, "\n"))
    if (line.startswith(" "))
      nets.push_back(llvm::join(splitAt(line, " [],\""), " "));
  return llvm::join(nets, " | ");
}

std::string SketchedProject::table() const {
  std::vector<std::string> inputs;
  const Design design = loadDesign(source());
  for (const Port &port : design.top().ports)
    if (port.isInput() && !port.isClock())
      inputs.push_back(port.name);
  Bench bench(*this);
  std::vector<std::string> rows;
  for (unsigned row = 0; row >> inputs.size() == 0; ++row) {
    std::string settings;
    for (size_t index = 0; index < inputs.size(); ++index)
      settings += formatv("{0}={1} ", inputs[index], row >> (inputs.size() - 1 - index) & 1);
    rows.push_back(bench(settings));
  }
  return llvm::join(rows, " ");
}

std::string SketchedProject::ports() const {
  std::vector<std::string> names[2];
  const Design design = loadDesign(source());
  for (const Port &port : design.top().ports)
    names[port.isOutput()].push_back(port.name + (port.isPin() ? "" : ":" + port.kind));
  return llvm::join(names[0], " ") + " -> " + llvm::join(names[1], " ");
}

std::string SketchedProject::refusal() const {
  try {
    loadDesign(source());
  } catch (const Error &error) {
    return error.what();
  }
  return "";
}

std::string SketchedProject::findings() const {
  std::string text;
  for (const Diagnostic &finding : checkKicadDesign(source()))
    text += finding.text();
  return text;
}

std::string Bench::operator()(StringRef settings) {
  const ArrayRef<Port> ports = simulator.ports();
  for (StringRef setting : splitAt(settings, " ")) {
    const std::pair<StringRef, StringRef> halves = setting.split('=');
    const Port *port = llvm::find_if(ports, [&](const Port &p) { return p.name == halves.first; });
    if (port != ports.end())
      simulator.set(port - ports.begin(),
                    halves.second == "x" ? Word::allFloating(1) : Word{halves.second == "1"});
    else if (setting != "tick")
      return "no port " + halves.first.str();
  }
  if (!simulator.settle() || (settings == "tick" && !simulator.tick()))
    return "oscillates";
  std::string digits;
  for (unsigned index = 0; index < ports.size(); ++index)
    if (ports[index].isOutput())
      digits += simulator.get(index).digit(0);
  return digits;
}

} // namespace gatec::test
