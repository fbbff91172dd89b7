#include "frontend/kicad/Board.h"

#include "frontend/kicad/Hierarchy.h"
#include "frontend/kicad/NetlistFile.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

namespace gatec::kicad {

StringRef Component::prefix() const { return StringRef(reference).take_while(llvm::isAlpha); }

std::string Component::describe() const {
  return formatv("{0} ({1})", reference, value.empty() || value == "~" ? symbol : value);
}

std::string Board::sheetPath(SheetId sheet) const {
  std::string text;
  for (; sheet; sheet = sheets[sheet].parent)
    text.insert(0, "/" + sheets[sheet].name);
  return text.empty() ? "/" : text;
}

PinType parsePinType(StringRef text) {
  return llvm::StringSwitch<PinType>(text)
      .Cases("input", "I", PinType::Input)
      .Cases("output", "O", PinType::Output)
      .Cases("bidirectional", "BiDi", "B", PinType::Bidirectional)
      .Cases("tri_state", "3state", "T", PinType::TriState)
      .Cases("open_collector", "openCol", "C", PinType::OpenCollector)
      .Cases("power_in", "W", PinType::PowerIn)
      .Cases("power_out", "w", PinType::PowerOut)
      .Cases("no_connect", "unconnected", "NotConnected", "N", PinType::NoConnect)
      .Default(PinType::Passive);
}

bool isKicadFile(StringRef path) {
  const std::string extension = llvm::sys::path::extension(path).lower();
  return extension == ".kicad_sch" || extension == ".sch" || extension == ".net" ||
         extension == ".xml";
}

Board readBoard(StringRef path, const FileSource &files) {
  const bool isNetlist = path.endswith_insensitive(".net") || path.endswith_insensitive(".xml");
  Board board = isNetlist ? readNetlistFile(files.read(path), path) : readHierarchy(path, files);
  llvm::stable_sort(board.components, [](const Component &a, const Component &b) {
    return StringRef(a.reference).compare_numeric(b.reference) < 0;
  });
  for (Component &component : board.components)
    llvm::stable_sort(component.pins, [](const Pin &a, const Pin &b) {
      return StringRef(a.number).compare_numeric(b.number) < 0;
    });
  return board;
}

void writeNetsJson(const Board &board, raw_ostream &out) {
  std::vector<std::vector<std::string>> nets(board.nets.size());
  for (const Component &component : board.components)
    for (const Pin &pin : component.pins)
      if (component.onBoard)
        nets[pin.net].push_back(component.reference + "." + pin.number);
  for (std::vector<std::string> &pins : nets) {
    llvm::sort(pins);
    pins.erase(std::unique(pins.begin(), pins.end()), pins.end());
  }
  llvm::erase_if(nets, [](const auto &pins) { return pins.size() < 2; });
  llvm::sort(nets);

  out << "{\"nets\": [";
  llvm::ListSeparator comma(",");
  for (const std::vector<std::string> &pins : nets) {
    out << comma << "\n  ";
    llvm::json::OStream json(out);
    json.array([&] {
      for (const std::string &pin : pins)
        json.value(pin);
    });
  }
  out << "\n]}\n";
}

} // namespace gatec::kicad
