#include "cli/Commands.h"

#include "driver/Check.h"

#include <llvm/Support/JSON.h>

namespace gatec {
namespace {

class CheckCommand : public Command {
public:
  Help help() const override {
    return {"check", "Find drawing mistakes", "gatec check lab3.circ --ignore gated-clock"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("--all", options.everyCircuit, "Check every circuit of a Logisim file");
    arguments.add("--latches", options.gateLatches, "Also report latches made of gates");
    arguments.add("--ignore CODE", options.ignored, "Leave out the findings with this code");
    arguments.add("--json", asJson, "Print JSON");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    const std::vector<Diagnostic> findings = checkDesign(source, options);
    disk.write(output, [&](raw_ostream &out) {
      if (asJson)
        return printJson(findings, out);
      for (const Diagnostic &finding : findings)
        out << finding.text();
    });
    return findings.empty() ? ExitStatus::Done : ExitStatus::Failed;
  }

private:
  static void printJson(ArrayRef<Diagnostic> findings, raw_ostream &out) {
    llvm::json::OStream json(out, 2);
    json.object([&] {
      json.attributeArray("findings", [&] {
        for (const Diagnostic &finding : findings)
          finding.writeJson(json);
      });
    });
    out << "\n";
  }

  DesignSource source;
  CheckOptions options;
  bool asJson = false;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() { return std::make_unique<CheckCommand>(); }

} // namespace gatec
