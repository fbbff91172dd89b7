#include "cli/Commands.h"

#include "backends/Summary.h"

namespace gatec {
namespace {

class InfoCommand : public Command {
public:
  Help help() const override {
    return {"info", "Show a design's ports, hierarchy, parts and state",
            "gatec info cpu.circ --json"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("--json", json, "Print JSON");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    const Design design = loadDesign(source);
    disk.write(output,
               [&](raw_ostream &out) { (json ? writeSummaryJson : writeSummary)(design, out); });
    return ExitStatus::Done;
  }

private:
  DesignSource source;
  bool json = false;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeInfoCommand() { return std::make_unique<InfoCommand>(); }

} // namespace gatec
