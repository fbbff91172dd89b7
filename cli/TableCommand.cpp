#include "cli/Commands.h"

#include "driver/PortLogic.h"
#include "driver/Table.h"

namespace gatec {
namespace {

class TableCommand : public Command {
public:
  Help help() const override {
    return {"table", "Print a design's truth table", "gatec table adder.circ --format csv"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.addChoice("--format", format, {"text", "csv"}, "How to lay the rows out");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    const Design design = loadDesign(source);
    std::optional<Diagnostic> oscillation;
    disk.write(output, [&](raw_ostream &out) {
      oscillation = writeTruthTable(design, {.csv = format == "csv"}, out);
    });
    if (storesValues(design))
      llvm::errs() << Diagnostic{"has-state",
                                 {source.path, design.top().name},
                                 "the circuit stores values; each row shows it just after power-up",
                                 {{"`gatec sim` runs it through time"}},
                                 Severity::Warning}
                          .text();
    if (oscillation)
      llvm::errs() << oscillation->text();
    return oscillation ? ExitStatus::Failed : ExitStatus::Done;
  }

private:
  DesignSource source;
  std::string format = "text";
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeTableCommand() { return std::make_unique<TableCommand>(); }

} // namespace gatec
