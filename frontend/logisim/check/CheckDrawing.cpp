#include "frontend/logisim/check/CheckDrawing.h"

#include "frontend/logisim/check/SheetCheck.h"

#include <llvm/ADT/StringMap.h>

namespace gatec::logisim {

SheetCheck::SheetCheck(const Layout &layout, NeededPorts &needed, std::vector<Diagnostic> &findings)
    : layout(layout), needed(needed), findings(findings), drivers(layout.netCount),
      explained(layout.netCount) {
  for (const PartPort &port : layout.ports) {
    const bool settles = port.role == PortRole::Output || port.role == PortRole::Both ||
                         layout.is(port.part, "Pull Resistor") || layout.is(port.part, "NoConnect");
    for (const unsigned net : layout.netsOf(port.bundle))
      drivers[net] += settles;
    // Where widths disagree, nothing can be said of the bits.
    if (layout.bundles[port.bundle].mismatched && layout.is(port.part, "Splitter"))
      for (const PartPort &end : layout.portsOf(port.part))
        explain(end.bundle);
    if (layout.bundles[port.bundle].mismatched)
      explain(port.bundle);
  }
}

bool SheetCheck::isDriven(unsigned bundle) const {
  return llvm::any_of(layout.netsOf(bundle), [&](unsigned net) { return drivers[net] != 0; });
}

void SheetCheck::explain(unsigned bundle) {
  for (const unsigned net : layout.netsOf(bundle))
    explained[net] = true;
}

void SheetCheck::warn(StringRef code, Point point, std::string message, std::vector<Note> notes) {
  findings.push_back({code.str(), layout.sheet.place(point), std::move(message), std::move(notes),
                      Severity::Warning});
}

static void checkWideXorGates(SheetCheck &sheet) {
  const Layout &layout = sheet.layout;
  for (unsigned part = 0; part < layout.parts.size(); ++part) {
    if (!layout.is(part, "XOR Gate") && !layout.is(part, "XNOR Gate"))
      continue;
    const auto inputs = llvm::count_if(layout.portsOf(part), [](const PartPort &port) {
      return port.wired && port.role == PortRole::Input;
    });
    if (inputs > 2 && sheet.component(part).attributes.get("xor") != "odd")
      sheet.warn("exactly-one-xor", sheet.component(part).location,
                 formatv("{0} has {1} inputs, and tests whether exactly one is on",
                         layout.describe(part), inputs),
                 {{"for a sum or parity, set \"Multiple-Input Behavior\" to an odd number"}});
  }
}

static void checkPinLabels(SheetCheck &sheet) {
  // An input and the output made of it often share a name, as do a carry in and out.
  llvm::StringMap<Point> firstUses[2];
  for (unsigned part = 0; part < sheet.layout.parts.size(); ++part) {
    const Component &pin = sheet.component(part);
    const StringRef label = pin.label().trim();
    if (!sheet.layout.is(part, "Pin") || label.empty())
      continue;
    const bool isOutput = sheet.layout.portsOf(part).front().role == PortRole::Input;
    const auto [first, isNew] = firstUses[isOutput].try_emplace(label, pin.location);
    if (!isNew)
      sheet.warn("duplicate-label", pin.location,
                 formatv("two {0} are labelled \"{1}\"", isOutput ? "outputs" : "inputs", label),
                 {sheet.noteAt(first->second,
                               formatv("the other is at ({0},{1}); a label does not join them",
                                       first->second.x, first->second.y))});
  }
}

std::vector<Diagnostic> checkDrawing(ArrayRef<Sheet> sheets, Libraries &libraries) {
  std::vector<Diagnostic> findings;
  NeededPorts needed;
  // A sheet is checked after those that it uses: it waits on the stack, laid out, until then.
  std::vector<std::pair<Sheet, std::optional<Layout>>> pending;
  for (const Sheet sheet : llvm::reverse(sheets))
    pending.emplace_back(sheet, std::nullopt);
  while (!pending.empty()) {
    auto [sheet, layout] = std::move(pending.back());
    pending.pop_back();
    if (layout) {
      SheetCheck check(*layout, needed, findings);
      checkTunnels(check);
      checkOpenInputs(check);
      checkWideXorGates(check);
      checkPinLabels(check);
      findNeededPorts(check, libraries.appearance(sheet));
    } else if (needed.try_emplace(sheet.circuit).second) {
      layout = layOut(sheet, libraries);
      for (const Diagnostic &error : layout->errors)
        if (findings.emplace_back(error).code != "width-mismatch")
          throw Error(error);
      const std::vector<PlacedPart> parts = layout->parts;
      pending.emplace_back(sheet, std::move(layout));
      for (const PlacedPart &part : parts)
        if (!part.definition.type)
          pending.emplace_back(part.definition.subcircuit, std::nullopt);
    }
  }
  return findings;
}

} // namespace gatec::logisim
