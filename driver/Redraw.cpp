#include "driver/Redraw.h"

#include "backends/logisim/CircWriter.h"
#include "backends/logisim/Translate.h"
#include "driver/DrawnDiagrams.h"
#include "driver/LogisimFile.h"
#include "frontend/logisim/Layout.h"

namespace gatec {
namespace {

/// Asks the front end what shape a part has in Logisim 2.7.1.
class PartGauge {
public:
  explicit PartGauge(const circ::DiagramSet &diagrams) {
    for (const circ::Diagram &diagram : diagrams.sheets)
      for (const circ::Element &element : diagram.elements)
        if (llvm::none_of(project.libraries, [&](const logisim::Library &library) {
              return library.name == element.library;
            }))
          project.libraries.push_back({element.library, "#" + element.library});
  }

  circ::Outline measure(const circ::Element &element) {
    logisim::Circuit alone{.components = {{element.library, element.name}}};
    for (const auto &[name, value] : element.settings)
      if (name != "contents")
        alone.components[0].attributes.set(name, value);
    const logisim::Layout layout = logisim::layOut({&project, &alone}, libraries);
    if (!layout.errors.empty())
      throw Error(layout.errors.front());
    circ::Outline outline{layout.parts[0].bounds.topLeft(), layout.parts[0].bounds.bottomRight()};
    for (const logisim::PartPort &port : layout.ports)
      outline.ports.emplace_back(port.name.str(), port.point);
    return outline;
  }

private:
  const FileSource disk{};
  logisim::Project project;
  logisim::Libraries libraries{disk};
};

void writeDiagrams(const circ::DiagramSet &diagrams, raw_ostream &out) {
  PartGauge gauge(diagrams);
  circ::writeCirc(
      diagrams, [&](const circ::Element &element) { return gauge.measure(element); }, out);
}

} // namespace

void redrawForLogisim(Design design, raw_ostream &out) {
  writeDiagrams(circ::translate(std::move(design)), out);
}

void redrawForLogisim(const DesignSource &source, raw_ostream &out) {
  Design design = loadDesign(source);
  if (isLogisimFile(source)) {
    LogisimFile file(source);
    if (const std::optional<circ::DiagramSet> diagrams = drawnDiagrams(file, design))
      return writeDiagrams(*diagrams, out);
  }
  redrawForLogisim(std::move(design), out);
}

} // namespace gatec
