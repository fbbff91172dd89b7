#include "driver/Picture.h"

#include "backends/sim/Simulator.h"
#include "backends/svg/Svg.h"
#include "driver/LogisimFile.h"
#include "frontend/logisim/Lower.h"
#include "frontend/logisim/picture/DrawSheet.h"
#include "ir/portable/TableText.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {

/// Simulates the sheet with a port on each bundle.
static std::vector<std::optional<Word>> settleBundles(LogisimFile &file,
                                                      const logisim::Layout &layout,
                                                      const std::map<std::string, Word> &inputs,
                                                      std::vector<Diagnostic> &marks) {
  Simulator simulator(logisim::lower(file.top, file.libraries, /*showBundles=*/true));
  const ArrayRef<Port> ports = simulator.ports();
  for (unsigned port = 0; port < ports.size(); ++port)
    if (const auto given = inputs.find(ports[port].name);
        given != inputs.end() && ports[port].isInput())
      simulator.set(port, given->second);
  if (!simulator.settle())
    marks.push_back(simulator.oscillation());

  std::vector<std::optional<Word>> values(layout.bundles.size());
  unsigned port = ports.size();
  for (unsigned bundle = values.size(); bundle-- > 0;)
    if (layout.bundles[bundle].width)
      values[bundle] = simulator.get(--port);
  return values;
}

std::string drawSvg(const DesignSource &source, const PictureOptions &options) {
  LogisimFile file(source);
  return drawSvg(file, options);
}

std::string drawSvg(LogisimFile &file, const PictureOptions &options) {
  const logisim::Layout layout = logisim::layOut(file.top, file.libraries);
  std::vector<Diagnostic> marks = options.marks;
  std::vector<std::optional<Word>> values;
  if (options.inputs)
    values = settleBundles(file, layout, *options.inputs, marks);
  Picture picture = logisim::drawSheet(layout, file.libraries, values);
  logisim::drawMarks(layout, marks, picture);
  std::string svg;
  llvm::raw_string_ostream out(svg);
  writeSvg(picture, out);
  return svg;
}

std::map<std::string, Word> parseInputSettings(StringRef text, ArrayRef<ModulePort> ports) {
  std::map<std::string, Word> settings;
  for (const StringRef setting : llvm::split(text, ',')) {
    const StringRef name = setting.rsplit('=').first.trim(),
                    value = setting.rsplit('=').second.trim();
    if (setting.trim().empty())
      continue;
    const Port *port = llvm::find_if(
        ports, [&](const Port &known) { return known.isInput() && known.name == name; });
    if (port == ports.end())
      fail("unknown-port", {}, formatv("there is no input \"{0}\"", name),
           {{"write NAME=VALUE, with commas between"}});
    if (!parseValue(value, port->width, settings[port->name]))
      fail("bad-value", {}, badValue(0, value, {port->name, port->width}).what());
  }
  return settings;
}

} // namespace gatec
