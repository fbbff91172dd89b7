// Inputs that nothing drives, and the wires that were meant to reach them.

#include "frontend/chips/Chips.h"
#include "frontend/logisim/Appearance.h"
#include "frontend/logisim/check/SheetCheck.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::logisim {

namespace {

/// AND, OR, XOR, parity and their inverses, which ignore an unwired input.
bool isManyInputGate(const Layout &layout, unsigned part) {
  const PartType *type = layout.parts[part].definition.type;
  const StringRef name = type ? type->name : "";
  return name.endswith("OR Gate") || name.endswith("AND Gate") || name.endswith(" Parity");
}

/// A flip-flop may also serve as a latch, through its preset and clear alone.
bool isClocked(const Layout &layout, unsigned flipFlop) {
  return llvm::any_of(layout.portsOf(flipFlop), [](const PartPort &port) {
    const StringRef name = port.name.text;
    return port.wired && port.role == PortRole::Input && name != "preset" && name != "clear";
  });
}

/// Whether an input of a built-in part has no useful default. Enables, clears and carries have.
bool hasNoDefault(const Layout &layout, const PartPort &port) {
  const StringRef name = port.name.text;
  const StringRef kind = layout.parts[port.part].definition.type->name;
  if (name == "select")
    return kind.endswith("ultiplexer") || kind == "Decoder" || kind == "BitSelector";
  if (kind.endswith("Flip-Flop") && (name == "D" || name == "clock"))
    return isClocked(layout, port.part);
  if (name == "D" || name == "input") {
    const bool isOneOfTwo =
        kind == "Multiplexer" && port.name.number < 2 &&
        layout.sheet.circuit->components[port.part].attributes.get("select", "1") == "1";
    return isOneOfTwo || (port.name.number < 0 && kind != "Counter" && kind != "Shift Register");
  }
  constexpr const char *kRequired[] = {"A",        "B",       "a",        "b",      "clock",
                                       "address",  "control", "gate",     "source", "digit",
                                       "dividend", "divisor", "distance", "pin"};
  return kind == "Pin" || llvm::is_contained(kRequired, name);
}

bool mustBeWired(SheetCheck &sheet, const PartPort &port) {
  const Layout &layout = sheet.layout;
  const Definition &definition = layout.parts[port.part].definition;
  if (definition.type)
    return hasNoDefault(layout, port);
  // The input may serve only outputs that are left unused.
  const ArrayRef<PartPort> ports = layout.portsOf(port.part);
  return sheet.needed[definition.subcircuit.circuit].count(&port - ports.data()) &&
         llvm::all_of(ports, [](const PartPort &other) {
           return other.wired || other.role == PortRole::Input;
         });
}

/// The end of a wire that touches nothing, or an unwired port.
struct LooseEnd {
  unsigned bundle = 0;
  /// One step onward; none for a port.
  Point heading;
  const PartPort *port = nullptr;
};

class OpenInputFinder {
public:
  explicit OpenInputFinder(SheetCheck &sheet) : sheet(sheet), layout(sheet.layout) {
    findLooseEnds();
  }

  void run() {
    for (unsigned part = 0; part < layout.parts.size(); ++part) {
      const size_t before = sheet.findings.size();
      for (const PartPort &port : layout.portsOf(part))
        if (port.role == PortRole::Input && isOpen(port) && matters(port))
          checkInput(port);
      if (sheet.findings.size() == before && isManyInputGate(layout, part))
        checkGateHasInputs(part);
    }
  }

private:
  void findLooseEnds() {
    std::map<Point, unsigned> touches;
    for (auto [wire, bundle] : llvm::zip(layout.sheet.circuit->wires, layout.wireBundles))
      for (const auto &[end, other] :
           {std::pair(wire.from, wire.to), std::pair(wire.to, wire.from)}) {
        ++touches[end];
        loose[end] = {bundle,
                      {std::clamp(end.x - other.x, -10, 10), std::clamp(end.y - other.y, -10, 10)}};
      }
    for (const PartPort &port : layout.ports) {
      touches[port.point] += 1 + port.wired;
      loose[port.point] = {port.bundle, {}, &port};
    }
    std::erase_if(loose, [&](const auto &entry) { return touches[entry.first] > 1; });
    for (const auto &[point, end] : loose)
      looseOfBundle[end.bundle].push_back(point);
  }

  bool isOpen(const PartPort &port) const {
    return llvm::any_of(layout.netsOf(port.bundle),
                        [&](unsigned net) { return !sheet.drivers[net] && !sheet.explained[net]; });
  }

  /// A part whose results go nowhere, like a spare gate of a chip, may have open inputs.
  bool matters(const PartPort &input) const {
    const bool isChip = input.name.text == "pin" && layout.parts[input.part].definition.type;
    const std::optional<chips::Chip> chip =
        isChip ? chips::findChip(sheet.component(input.part).name) : std::nullopt;
    const unsigned unit = chip ? chip->pin(input.name.number).unit : 0;
    bool hasOutputs = false;
    for (const PartPort &port : layout.portsOf(input.part)) {
      if (port.role == PortRole::Input || (unit && chip->pin(port.name.number).unit != unit))
        continue;
      if (port.wired)
        return true;
      hasOutputs = true;
    }
    return !hasOutputs;
  }

  /// Reports a driven loose end within a grid step of one on the input's side. Unless the input is
  /// `wanted` anyway, the two must also be in line.
  bool reportNearMiss(const PartPort &input, bool wanted) {
    for (const Point here : looseOfBundle[input.bundle])
      for (const Point step : {Point{-10, 0},
                               {10, 0},
                               {0, -10},
                               {0, 10},
                               {-10, -10},
                               {-10, 10},
                               {10, -10},
                               {10, 10}}) {
        const auto there = loose.find(here + step);
        if (there == loose.end() || !sheet.isDriven(there->second.bundle))
          continue;
        const LooseEnd &source = there->second;
        const bool inLine = source.heading + step == Point{} || loose[here].heading == step;
        if (layout.bundles[source.bundle].width != input.width ||
            (source.port && source.port->part == input.part) ||
            !(inLine || (wanted && !(source.port && loose[here].port))))
          continue;
        const Point end = source.port ? here : there->first;
        const PartPort &missed = source.port ? *source.port : input;
        sheet.warn(
            "near-miss", end, "a wire stops just short of " + layout.describe(missed),
            {sheet.noteAt(
                input.point,
                source.port
                    ? "so nothing drives " + layout.describe(input)
                    : formatv("that input is at ({0},{1})", input.point.x, input.point.y).str())});
        return true;
      }
    return false;
  }

  void checkInput(const PartPort &input) {
    const bool wanted = input.wired || mustBeWired(sheet, input);
    if (!reportNearMiss(input, wanted)) {
      if (!wanted)
        return;
      std::vector<Note> notes;
      if (const std::vector<Point> &ends = looseOfBundle[input.bundle];
          input.wired && !ends.empty())
        notes.push_back(
            sheet.noteAt(ends[0], formatv("its wire ends at ({0},{1})", ends[0].x, ends[0].y)));
      sheet.warn("floating-input", input.point,
                 "nothing drives " + openBits(input) + layout.describe(input), std::move(notes));
    }
    sheet.explain(input.bundle);
  }

  /// "bit 3 of ", or nothing if every bit is open.
  std::string openBits(const PartPort &input) const {
    SmallVector<unsigned> bits;
    for (const auto &net : llvm::enumerate(layout.netsOf(input.bundle)))
      if (!sheet.drivers[net.value()])
        bits.push_back(net.index());
    if (bits.size() == input.width)
      return "";
    if (bits.size() > 2 && bits.back() - bits.front() + 1 == bits.size())
      return formatv("bits {0} to {1} of ", bits.front(), bits.back());
    return formatv("bit{0} {1} of ", bits.size() > 1 ? "s" : "",
                   llvm::make_range(bits.begin(), bits.end()));
  }

  /// With one input, a NAND or NOR is an inverter, and a wide OR is a sum of one term.
  void checkGateHasInputs(unsigned part) {
    const ArrayRef<PartPort> ports = layout.portsOf(part);
    const auto wired = llvm::count_if(ports, [](const PartPort &port) { return port.wired; });
    const bool oneWillDo = layout.is(part, "NAND Gate") || layout.is(part, "NOR Gate") ||
                           (layout.is(part, "OR Gate") && ports.size() > 3);
    if (ports.back().wired && wired - 1 < (oneWillDo ? 1 : 2))
      sheet.warn("floating-input", ports.back().point,
                 layout.describe(part) +
                     (wired == 1 ? " has no input wired" : " has only one input wired"));
  }

  SheetCheck &sheet;
  const Layout &layout;
  std::map<Point, LooseEnd> loose;
  std::map<unsigned, std::vector<Point>> looseOfBundle;
};

} // namespace

void checkOpenInputs(SheetCheck &sheet) { OpenInputFinder(sheet).run(); }

void findNeededPorts(SheetCheck &sheet, const Appearance &appearance) {
  const Layout &layout = sheet.layout;
  std::vector<bool> isNeeded(layout.netCount);
  for (const PartPort &port : layout.ports)
    if (port.role == PortRole::Input &&
        (isManyInputGate(layout, port.part) || mustBeWired(sheet, port)))
      for (const unsigned net : layout.netsOf(port.bundle))
        isNeeded[net] = sheet.drivers[net] == 1;

  unsigned number = 0;
  for (const Appearance::Pin &pin : appearance.pins) {
    if (!pin.offset)
      continue;
    const Attributes &settings = sheet.component(pin.component).attributes;
    const bool pulled =
        settings.get("pull", "none") != "none" || settings.get("behavior").startswith("pull");
    const ArrayRef<unsigned> nets = layout.netsOf(layout.portsOf(pin.component).front().bundle);
    if (!pulled && llvm::any_of(nets, [&](unsigned net) { return isNeeded[net]; }))
      sheet.needed[layout.sheet.circuit].insert(number);
    ++number;
  }
}

} // namespace gatec::logisim
