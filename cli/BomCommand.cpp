#include "cli/Commands.h"

#include "backends/spice/Spice.h"
#include "cli/BuildArguments.h"

namespace gatec {
namespace {

class BomCommand : public Command {
public:
  Help help() const override {
    return {"bom", "Count the transistors that build a design, and list the parts",
            "gatec bom adder.circ --effort max --seconds 20 --spice adder.sp"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    build.declare(arguments);
    arguments.add("--compare", compare, "Compare all the families in one table");
    arguments.addChoice("--format", format, {"text", "json", "csv", "jlcpcb"}, "How to print it");
    arguments.add("--json", json, "The same as --format json");
    arguments.addOutput("--spice", spice, "Also write the circuit to this file, for SPICE");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    if (json && format != "text" && format != "json")
      fail("usage", {}, "--json does not go with --format " + format);
    format = json ? "json" : format;
    const BuildRequest request = build.request(source);
    if (compare)
      writeFamilies(request);
    else
      writeBom(request);
    return ExitStatus::Done;
  }

private:
  void writeFamilies(const BuildRequest &request) {
    if (!spice.empty() || (format != "text" && format != "json") || request.keepsSchematic())
      fail("usage", {},
           "--compare prints one table, as text or JSON, of circuits that gatec builds");
    const std::vector<bom::FamilyResult> results = compareFamilies(request);
    disk.write(output, [&](raw_ostream &out) {
      (format == "json" ? bom::writeComparisonJson : bom::writeComparison)(results, out);
    });
  }

  void writeBom(const BuildRequest &request) {
    const discrete::Circuit circuit = buildDesign(request);
    const bom::Report report = reportOn(circuit, request);
    if (!spice.empty()) {
      checkSpiceIsWhole(circuit, request);
      disk.write(spice, [&](raw_ostream &out) { writeSpice(circuit, request.catalogue, out); });
    }
    disk.write(output, [&](raw_ostream &out) {
      if (format == "csv" || format == "jlcpcb")
        (format == "csv" ? bom::writePartsCsv : bom::writePartsForJlcpcb)(report.parts, out);
      else
        (format == "json" ? bom::writeReportJson : bom::writeReport)(report, out);
    });
    if (format == "csv" || format == "jlcpcb")
      for (const std::string &note : report.notes)
        llvm::errs() << "note: " << note << '\n';
  }

  DesignSource source;
  BuildArguments build;
  bool compare = false;
  std::string format = "text";
  bool json = false;
  std::string spice;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeBomCommand() { return std::make_unique<BomCommand>(); }

} // namespace gatec
