#include "cli/Commands.h"

#include "driver/Kicad.h"
#include "ir/TextForm.h"

namespace gatec {
namespace {

struct ExportFormat {
  const char *name;
  void (*write)(const DesignSource &source, raw_ostream &out);
};

constexpr ExportFormat kExportFormats[] = {
    {"ir",
     [](const DesignSource &source, raw_ostream &out) { printDesign(loadDesign(source), out); }},
    {"nets", [](const DesignSource &source,
                raw_ostream &out) { kicad::writeNetsJson(loadBoard(source), out); }},
};

class ExportCommand : public Command {
public:
  Help help() const override {
    return {"export", "Write a design in another form", "gatec export alu.circ --to blif"};
  }

  void declare(Arguments &arguments) override {
    std::vector<std::string> names;
    for (const ExportFormat &known : kExportFormats)
      names.emplace_back(known.name);
    arguments.addDesign(source);
    arguments.addChoice("--to", format, names, "The form to write");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    for (const ExportFormat &known : kExportFormats)
      if (format == known.name)
        writeFile(output, [&](raw_ostream &out) { known.write(source, out); });
    return ExitStatus::Done;
  }

private:
  DesignSource source;
  std::string format;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeExportCommand() { return std::make_unique<ExportCommand>(); }

} // namespace gatec
