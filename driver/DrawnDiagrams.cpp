#include "driver/DrawnDiagrams.h"

#include "frontend/logisim/Appearance.h"
#include "frontend/logisim/Layout.h"

#include <numeric>

namespace gatec {
namespace {

using logisim::Layout;
using logisim::PortRole;

/// For each part, whether it is a splitter whose signals run from its ends to its combined end.
/// Signals are followed outwards from the parts that drive them.
std::vector<bool> findJoiningSplitters(const Layout &layout) {
  std::vector<std::vector<unsigned>> splitterPorts(layout.bundles.size());
  std::vector<unsigned> reached;
  for (unsigned index = 0; index < layout.ports.size(); ++index) {
    const logisim::PartPort &port = layout.ports[index];
    if (layout.is(port.part, "Splitter"))
      splitterPorts[port.bundle].push_back(index);
    else if (port.role == PortRole::Output || port.role == PortRole::Both)
      reached.push_back(port.bundle);
  }
  std::vector<bool> joins(layout.parts.size());
  std::vector<bool> isDecided(layout.parts.size());
  for (size_t next = 0; next < reached.size(); ++next)
    for (const unsigned index : std::exchange(splitterPorts[reached[next]], {})) {
      const unsigned part = layout.ports[index].part;
      if (isDecided[part])
        continue;
      isDecided[part] = true;
      joins[part] = index != layout.parts[part].firstPort;
      const ArrayRef<logisim::PartPort> ports = layout.portsOf(part);
      for (const logisim::PartPort &far : joins[part] ? ports.take_front() : ports.drop_front())
        reached.push_back(far.bundle);
    }
  return joins;
}

/// Copies a component's attributes, but for those that only say which way it is turned.
void copyAttributes(const logisim::Component &component, circ::Element &element) {
  for (const logisim::Attribute &attribute : component.attributes.list)
    if (element.setting(attribute.name).empty() && attribute.name != "labelloc" &&
        attribute.name != "facing" && attribute.name != "labelfont")
      element.settings.emplace_back(attribute.name, attribute.value);
}

class DiagramCollector {
public:
  DiagramCollector(LogisimFile &file, const Design &design) : file(file), design(design) {}

  std::optional<circ::DiagramSet> run() {
    for (const logisim::Attribute &option : file.project.options.list)
      diagrams.options.emplace_back(option.name, option.value);
    return add(file.top) ? std::optional(std::move(diagrams)) : std::nullopt;
  }

private:
  /// The defaults of several parts changed during 2.6.3.
  bool meansTheSame(const logisim::Project &project) const {
    return project.version.dialect == logisim::Dialect::Classic && project.version.since(2, 6, 4) &&
           project.options.get("gateUndefined", "ignore") ==
               file.project.options.get("gateUndefined", "ignore");
  }

  /// Visits circuits in the order in which they were lowered, so each meets its own module.
  bool add(logisim::Sheet sheet) {
    if (!meansTheSame(*sheet.project))
      return false;
    const Layout layout = logisim::layOut(sheet, file.libraries);
    for (const logisim::PlacedPart &part : layout.parts) {
      const logisim::Sheet child = part.definition.subcircuit;
      if (!part.definition.type && !names.count(child.circuit) && !add(child))
        return false;
    }
    const Module &module = design.modules[diagrams.sheets.size()];
    names[sheet.circuit] = module.name;
    diagrams.sheets.push_back(collect(layout, module));
    return llvm::all_of(diagrams.sheets.back().elements,
                        [](const circ::Element &element) { return element.library != kForeign; });
  }

  circ::Diagram collect(const Layout &layout, const Module &module) {
    const ArrayRef<logisim::Component> components = layout.sheet.circuit->components;
    circ::Diagram diagram{module.name};
    for (const logisim::Bundle &bundle : layout.bundles)
      diagram.nets.push_back({std::max(bundle.width, 1U)});
    std::vector<unsigned> order(components.size());
    std::iota(order.begin(), order.end(), 0);
    llvm::stable_sort(
        order, [&](unsigned a, unsigned b) { return comesBefore(components[a], components[b]); });

    const std::vector<bool> joins = findJoiningSplitters(layout);
    for (unsigned pins = 0; const unsigned part : order) {
      if (layout.is(part, "Tunnel")) {
        diagram.nets[layout.portsOf(part)[0].bundle].name = components[part].label();
      } else if (!layout.parts[part].definition.type) {
        diagram.elements.push_back(subcircuit(layout, part));
      } else if (!layout.is(part, "Text")) {
        const Port *pin = layout.is(part, "Pin") ? &module.ports[pins++] : nullptr;
        diagram.elements.push_back(builtIn(layout, part, pin, joins[part]));
      }
    }
    return diagram;
  }

  static StringRef libraryOf(const logisim::Project &project, const logisim::Component &component) {
    for (const logisim::Library &library : project.libraries)
      if (StringRef name = library.description; library.name == component.library)
        return name.consume_front("#") && llvm::is_contained(circ::kLibraries, name) ? name
                                                                                     : kForeign;
    return kForeign;
  }

  static circ::Element builtIn(const Layout &layout, unsigned part, const Port *pin, bool joins) {
    const logisim::Component &component = layout.sheet.circuit->components[part];
    circ::Element element{libraryOf(*layout.sheet.project, component).str(), component.name};
    if (pin)
      element = circ::makePin(pin->name, pin->width, pin->isOutput());
    else if (element.is("Splitter"))
      element.settings = {{"facing", joins ? "west" : "east"},
                          {"appear", joins ? "left" : "right"}};
    else if (element.is("LED") || element.is("Probe"))
      element.settings = {{"facing", "west"}, {"labelloc", "east"}};
    else if (element.is("Button") || element.is("Clock"))
      element.settings = {{"labelloc", "west"}};
    copyAttributes(component, element);
    for (const logisim::PartPort &port : layout.portsOf(part)) {
      const bool isCombined = &port == layout.portsOf(part).begin();
      if (port.wired)
        element.connections.push_back({port.name.str(), port.bundle,
                                       element.is("Splitter") ? isCombined == joins
                                                              : port.role == PortRole::Output ||
                                                                    port.role == PortRole::Both});
    }
    return element;
  }

  circ::Element subcircuit(const Layout &layout, unsigned part) {
    const logisim::Sheet child = layout.parts[part].definition.subcircuit;
    const StringRef label = layout.sheet.circuit->components[part].label();
    circ::Element element{"", names.at(child.circuit), {{"label", label.str()}}};
    const logisim::PartPort *port = layout.portsOf(part).begin();
    for (unsigned number = 0; const auto &pin : file.libraries.appearance(child).pins) {
      if (pin.offset && port->wired)
        element.connections.push_back({std::to_string(number), port->bundle, pin.isOutput});
      port += pin.offset.has_value();
      ++number;
    }
    return element;
  }

  static constexpr StringRef kForeign = "?";

  LogisimFile &file;
  const Design &design;
  std::map<const logisim::Circuit *, std::string> names;
  circ::DiagramSet diagrams;
};

} // namespace

std::optional<circ::DiagramSet> drawnDiagrams(LogisimFile &file, const Design &design) {
  return DiagramCollector(file, design).run();
}

} // namespace gatec
