#include "cli/Commands.h"

#include "cli/OpenFile.h"
#include "driver/MemoryImages.h"
#include "driver/Vectors.h"

namespace gatec {
namespace {

class TestCommand : public Command {
public:
  Help help() const override {
    return {"test", "Run test vectors or a truth table", "gatec test alu.circ vectors.txt"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("VECTORS", vectors, "Test vectors or a truth table, or - for standard input");
    arguments.add("--load [LABEL=]FILE", images, "Load every RAM, or the memory with that label");
    arguments.add("--show", shown, "How many failing rows to list (20)");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    Design design = loadDesign(source);
    loadMemoryImages(design, images, disk);
    const OpenFile file = openFile(vectors);
    VectorOptions options;
    options.mostFailuresKept = shown.value_or(options.mostFailuresKept);
    const VectorResults results = runVectors(design, TableLines(file.get()), name(), options);
    disk.write(output, [&](raw_ostream &out) { print(results, design.top().ports, out); });
    if (results.oscillation)
      llvm::errs() << results.oscillation->text();
    return results.failed ? ExitStatus::Failed : ExitStatus::Done;
  }

private:
  std::string name() const { return vectors == "-" ? "<stdin>" : vectors; }

  void print(const VectorResults &results, ArrayRef<ModulePort> ports, raw_ostream &out) const {
    for (const FailedRow &row : results.failures) {
      out << name() << ':' << row.line << ": failed" << (row.inputs.empty() ? "" : " with");
      for (const FailedRow::Input &input : row.inputs)
        out << ' ' << ports[input.port].name << '='
            << spellWord(input.value, ports[input.port].width);
      out << '\n';
      for (const FailedRow::Mismatch &wrong : row.mismatches)
        out << formatv("  {0}: expected {1}, got {2}\n", ports[wrong.port].name, wrong.expected,
                       spellWord(wrong.actual, ports[wrong.port].width));
    }
    if (results.failed > results.failures.size())
      for (auto [port, rows] : llvm::zip(ports, results.failuresByPort))
        if (rows)
          out << formatv("{0} is wrong in {1} of the rows\n", port.name, rows);
    out << formatv("Passed: {0}, Failed: {1}\n", results.passed, results.failed);
  }

  DesignSource source;
  std::string vectors;
  std::vector<std::string> images;
  std::optional<uint64_t> shown;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeTestCommand() { return std::make_unique<TestCommand>(); }

} // namespace gatec
