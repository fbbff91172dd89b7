#include "backends/kicad/Export.h"

#include "backends/kicad/Symbols.h"
#include "backends/kicad/Syntax.h"

namespace gatec::schematic {

void writeNetlist(const bom::Assembly &assembly, raw_ostream &out) {
  std::vector<std::string> nodes(assembly.netNames.size());
  out << "(export (version \"E\")\n  (design (tool \"gatec\"))\n  (components";
  for (uint64_t number = 0; const bom::Component &component : assembly.components) {
    const std::string reference = quote(component.reference);
    out << formatv("\n    (comp (ref {0}) (value {1}) (footprint {2})\n"
                   "      (libsource (lib \"gatec\") (part {3}) (description {4}))\n",
                   reference, quote(component.item.value), quote(component.item.footprint),
                   quote(symbolName(component)), quote(component.title));
    if (!component.item.lcsc.empty())
      out << formatv("      (property (name \"LCSC\") (value {0}))\n", quote(component.item.lcsc));
    out << formatv("      (sheetpath (names \"/\") (tstamps \"/\")) (tstamps {0}))",
                   quote(uuidOf(assembly.name, number++)));
    for (const bom::Component::Pin &pin : component.pins)
      if (pin.net)
        nodes[*pin.net] +=
            formatv("\n      (node (ref {0}) (pin {1}) (pinfunction {2}) (pintype \"{3}\"))",
                    reference, quote(pin.number), quote(pin.name), pinType(pin));
  }
  out << ")\n  (nets";
  for (unsigned net = 0, code = 0; net < nodes.size(); ++net)
    if (!nodes[net].empty())
      out << formatv("\n    (net (code \"{0}\") (name {1}){2})", ++code,
                     quote((net <= kSupply ? "" : "/") + assembly.netNames[net]), nodes[net]);
  out << "))\n";
}

} // namespace gatec::schematic
