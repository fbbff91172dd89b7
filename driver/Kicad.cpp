#include "driver/Kicad.h"

#include "frontend/kicad/Inspect.h"
#include "passes/lint/Lint.h"
#include "passes/netlist/Flatten.h"
#include "passes/recover/Latches.h"
#include "passes/recover/Suspicions.h"
#include "passes/recover/Unflatten.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {
namespace {

/// Names each net, on each sheet, by the label that it has there.
class SheetNames {
public:
  explicit SheetNames(const kicad::Lowering &lowering) : assembly(lowering.assembly) {
    for (Net net = kSupply + 1; net < assembly.nets.size(); ++net) {
      const MixedCircuit::NetDetail &detail = lowering.circuit.nets[net];
      if (detail.level != kNoValue)
        carriers[detail.level] = {net, true};
      for (const MixedCircuit::Driver &driver : detail.drivers)
        carriers.insert({driver.value, {net, false}});
      for (const kicad::NetLabel *label : assembly.nets[net].labels)
        if (const kicad::NetLabel *&best = labels[{net, label->sheet}];
            !best || (label->leavesSheet && !best->leavesSheet))
          best = label;
    }
    for (const ModulePort &port : lowering.circuit.design.top().ports)
      if (!port.isPin())
        panelKinds[port.value] = port.kind;
    // The nets that Lowering added carry the positions of switches.
    for (const auto &added : llvm::drop_begin(lowering.circuit.nets, assembly.nets.size()))
      panelKinds.insert({added.level, panelKinds.lookup(added.drivers.front().value)});
  }

  LocalName operator()(Value value, kicad::SheetId sheet) const {
    const auto carrier = carriers.find(value);
    // A reference would differ between the copies of a sheet.
    if (carrier == carriers.end())
      return {sheet ? panelKinds.lookup(value) : ""};
    const auto [net, isLevel] = carrier->second;
    if (const kicad::NetLabel *label = labels.lookup({net, sheet}))
      return {label->text, isLevel && label->leavesSheet};
    // A label on a later sheet is that sheet's own affair.
    const auto &all = assembly.nets[net].labels;
    if (!all.empty() &&
        (all.front()->kind == kicad::LabelKind::Global || all.front()->sheet < sheet))
      return {all.front()->text};
    return {};
  }

private:
  const kicad::Assembly &assembly;
  /// The net that a value is the level of, or else drives.
  llvm::DenseMap<Value, std::pair<Net, bool>> carriers;
  llvm::DenseMap<std::pair<Net, kicad::SheetId>, const kicad::NetLabel *> labels;
  llvm::DenseMap<Value, std::string> panelKinds;
};

/// `partSheets` gives the sheet of each part after the first.
void addSheetNotes(const kicad::Board &board, Design &design, std::vector<uint32_t> &partSheets) {
  for (kicad::SheetId sheet = 0; sheet < board.sheets.size(); ++sheet)
    if (const kicad::Sheet &drawn = board.sheets[sheet]; !drawn.notes.empty()) {
      design.addPart({"Text", llvm::join(drawn.notes, "\n"), {drawn.file, board.sheetPath(sheet)}});
      partSheets.push_back(sheet);
    }
}

/// Keeps one module, and those that it needs.
void chooseTopSheet(Design &design, StringRef top) {
  const auto found = llvm::find_if(design.modules, [&](const Module &m) { return m.name == top; });
  if (found == design.modules.end()) {
    const auto names = llvm::map_range(design.modules, [](const Module &m) { return m.name; });
    fail("unknown-circuit", design.parts.front().place, formatv("no sheet is called \"{0}\"", top),
         {{"the sheets are " + llvm::join(llvm::to_vector(names), ", ")}});
  }
  design.modules.erase(found + 1, design.modules.end());
  std::vector<bool> needed(design.modules.size());
  needed.back() = true;
  for (size_t index = needed.size(); index--;)
    for (const Cell &cell : design.modules[index].cells)
      if (needed[index] && cell.op == Op::Instance)
        needed[cell.parameter] = true;
  std::vector<Module> kept;
  std::vector<unsigned> numbers;
  for (size_t index = 0; index < needed.size(); ++index) {
    numbers.push_back(kept.size());
    if (!needed[index])
      continue;
    for (Cell &cell : kept.emplace_back(std::move(design.modules[index])).cells)
      if (cell.op == Op::Instance)
        cell.parameter = numbers[cell.parameter];
  }
  design.modules = std::move(kept);
}

} // namespace

kicad::PartsFile loadPartsFile(const DesignSource &source) {
  if (source.parts.empty())
    return {};
  return kicad::readPartsFile(source.parts, source.reader(), [&](StringRef path, StringRef top) {
    return flatten(loadDesign({path.str(), top.str(), source.files}));
  });
}

kicad::Board loadBoard(const DesignSource &source) {
  if (!kicad::isKicadFile(source.path))
    fail("not-kicad", {source.path}, "this needs a KiCad schematic or netlist");
  source.checkOptions();
  return kicad::readBoard(source.path, source.reader());
}

TransistorNetwork drawnTransistors(const kicad::Board &board, const DesignSource &source) {
  const kicad::PartsFile parts = loadPartsFile(source);
  const kicad::Assembly assembly(board, parts);
  TransistorNetwork network = assembly.network();
  for (const kicad::Edge &edge : kicad::findEdges(assembly))
    if (edge.port.isPin())
      network.ports.push_back({edge.port, {edge.net}});
  return network;
}

Design loadKicadDesign(const DesignSource &source) {
  const kicad::Board board = loadBoard(source);
  const kicad::PartsFile parts = loadPartsFile(source);
  const kicad::Assembly assembly(board, parts);
  kicad::Lowering lowering(assembly);
  recoverLogic(lowering.circuit);
  lowering.refuseWhatIsUnknown();
  settleLatches(lowering.circuit.design.top());
  const SheetNames names(lowering);
  std::vector<uint32_t> partSheets;
  partSheets.reserve(assembly.packages.size());
  for (const kicad::Package &package : assembly.packages)
    partSheets.push_back(package.component->sheet);
  addSheetNotes(board, lowering.circuit.design, partSheets);
  Design design = unflatten(std::move(lowering.circuit.design), partSheets, names);
  if (!source.top.empty())
    chooseTopSheet(design, source.top);
  return design;
}

std::vector<Diagnostic> checkKicadDesign(const DesignSource &source) {
  const kicad::Board board = loadBoard(source);
  const kicad::PartsFile parts = loadPartsFile(source);
  const kicad::Assembly assembly(board, parts);
  kicad::Lowering lowering(assembly);
  std::vector<Diagnostic> findings = board.warnings;
  llvm::append_range(findings, kicad::inspectWiring(lowering));
  std::vector<Suspicion> suspicions;
  recoverLogic(lowering.circuit, &suspicions);
  // The wiring alone does not show two tri-state outputs that share an enable. Behind an
  // unknown part, though, all enables look alike.
  if (!lowering.drivesUnknownValues() &&
      llvm::none_of(findings, [](const Diagnostic &found) { return found.code == "contention"; }))
    llvm::append_range(findings, findContention(lowering.circuit.design));
  llvm::append_range(findings, confirm(suspicions, std::move(lowering.circuit.design)));
  return findings;
}

} // namespace gatec
