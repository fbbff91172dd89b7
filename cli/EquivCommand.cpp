#include "cli/Commands.h"

#include "driver/CareSet.h"
#include "driver/Equivalence.h"
#include "driver/LogisimFile.h"
#include "driver/Vectors.h"
#include "frontend/kicad/Board.h"

namespace gatec {
namespace {

class EquivCommand : public Command {
public:
  Help help() const override {
    return {"equiv", "Prove two designs equal, or show an input that tells them apart",
            "gatec equiv reference.circ mine.circ --map Cout=carry"};
  }

  void declare(Arguments &arguments) override {
    arguments.add("A", sources[0].path, "A design of any kind");
    arguments.add("B", sources[1].path, "Another");
    arguments.add("--top NAME", top, "The circuit to use in both drawings, if not the main one");
    arguments.add("--top-a NAME", sources[0].top, "The circuit to use in A");
    arguments.add("--top-b NAME", sources[1].top, "The circuit to use in B");
    arguments.add("--evolution RELEASE", evolution,
                  "Follow this release of Logisim-evolution in both");
    arguments.add("--parts FILE", parts, "The parts file of a KiCad design");
    arguments.add("--map NAME=NAME", map, "Pair a port or a bit of A with one of B");
    arguments.add("--by-order", options.match.byOrder, "Pair the pins by order, not by name");
    arguments.add("--allow-unmatched", options.allowUnmatched,
                  "Try every value on inputs that have no partner, and skip such outputs");
    arguments.add("--care FILE", careSource.path,
                  "A one-output design: 1 where the results matter");
    arguments.add("--bound", bound, "Be content if no sequence of this many steps separates them");
    arguments.add("--effort", effort, "The work allowed, in SAT conflicts (1000000)");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    for (StringRef entry : map) {
      if (!entry.contains('='))
        fail("usage", {}, formatv("--map takes NAME=NAME, not \"{0}\"", entry));
      options.match.given.emplace_back(entry.split('='));
    }
    options.effort = effort.value_or(options.effort);
    options.bound = std::min<uint64_t>(bound.value_or(options.bound), UINT32_MAX);
    shareOptions();
    PartialDesign designs[2];
    loadBoth(designs);
    std::optional<Design> care;
    if (!careSource.path.empty())
      options.care = &care.emplace(loadCareSet(careSource));

    const EquivalenceResult result = compare(designs[0], designs[1]);
    disk.write(output,
               [&](raw_ostream &out) { print(result, designs[0].design.top().ports, out); });
    const bool holdsToBound = result.outcome == Outcome::Unproved && result.isSequential && bound &&
                              result.depth >= *bound;
    return result.outcome == Outcome::Proved || holdsToBound ? ExitStatus::Done
                                                             : ExitStatus::Failed;
  }

private:
  using Outcome = EquivalenceResult::Outcome;

  /// Gives each design the options that its kind of file takes.
  void shareOptions() {
    auto share = [&](const std::string &value, std::string DesignSource::*setting,
                     bool (*takesIt)(const DesignSource &), const char *ifNoneDoes) {
      bool isTaken = value.empty();
      for (DesignSource &source : sources)
        if (takesIt(source) && (source.*setting).empty()) {
          source.*setting = value;
          isTaken = true;
        }
      if (!isTaken)
        fail("usage", {}, ifNoneDoes);
    };
    auto isKicad = [](const DesignSource &source) { return kicad::isKicadFile(source.path); };
    share(top, &DesignSource::top, isLogisimFile,
          "--top is for .circ files; use --top-a or --top-b");
    share(evolution, &DesignSource::evolution, isLogisimFile, "--evolution is for Logisim files");
    share(parts, &DesignSource::parts, isKicad, "--parts is for KiCad designs");
    if (isLogisimFile(careSource))
      careSource.evolution = evolution;
    sources[0].files = sources[1].files = careSource.files = &disk;
  }

  /// A truth table comes second, as it may need the other design to tell its inputs from outputs.
  void loadBoth(PartialDesign (&designs)[2]) {
    const unsigned first = isTableFile(sources[0].path) && !isTableFile(sources[1].path);
    designs[first] = loadPartialDesign(sources[first]);
    sources[!first].portsLike = topPorts(designs[first].design);
    designs[!first] = loadPartialDesign(sources[!first]);
    careSource.portsLike = topPorts(designs[0].design);
  }

  EquivalenceResult compare(const PartialDesign &a, const PartialDesign &b) const {
    try {
      return checkEquivalence(a, b, options);
    } catch (const Error &error) {
      Diagnostic diagnostic = error.diagnostic;
      if (diagnostic.code == "port-mismatch" && !diagnostic.notes.empty())
        diagnostic.notes.push_back({"see --map, --by-order and --allow-unmatched"});
      throw Error(diagnostic);
    }
  }

  void print(const EquivalenceResult &result, ArrayRef<ModulePort> ports, raw_ostream &out) const {
    if (result.outcome == Outcome::Proved)
      out << "equal: proved for every input" << (result.isSequential ? " sequence\n" : "\n");
    else if (result.outcome == Outcome::Different)
      printDifference(result, ports, out);
    else if (!result.isSequential)
      out << "not proved: no difference was found\n";
    else if (result.depth)
      out << formatv("not proved: equal up to a bound of {0} steps, and on {1} random steps\n",
                     result.depth, result.simulatedSteps);
    else
      out << formatv("not proved: equal on {0} random steps\n", result.simulatedSteps);
    for (const Note &note : result.notes)
      out << "  note: " << note.message << '\n';
  }

  /// The rows are a stimulus for `sim`.
  void printDifference(const EquivalenceResult &result, ArrayRef<ModulePort> ports,
                       raw_ostream &out) const {
    const Counterexample &example = result.counterexample;
    std::vector<TablePort> columns;
    for (const Port &port : example.inputs)
      columns.push_back({port.name, port.width});
    const bool ticks = llvm::any_of(example.rows, [](const auto &row) { return row.ticks; });
    const TablePrinter printer(columns, /*csv=*/false);
    out << (result.isSequential ? "different after these inputs:\n" : "different on this input:\n");
    out << "  " << StringRef(printer.header()).split('\n').first << (ticks ? " <tick>\n" : "\n");
    for (const Counterexample::Row &row : example.rows) {
      std::string text;
      printer.appendRow(text, [&](size_t column) { return row.values[column]; });
      out << "  " << StringRef(text).drop_back()
          << (ticks ? formatv(" {0,6}\n", row.ticks).str() : "\n");
    }
    const bool isOneFile = sources[0].path == sources[1].path;
    auto name = [&](unsigned side) {
      return isOneFile && !sources[side].top.empty() ? sources[side].top : sources[side].path;
    };
    for (const Counterexample::Difference &wrong : example.differences) {
      const Port &port = ports[wrong.port];
      out << formatv("{0} is {1} in {2}, and {3} in {4}\n", port.name,
                     spellWord(wrong.first, port.width), name(0),
                     spellWord(wrong.second, port.width), name(1));
    }
  }

  DesignSource sources[2];
  std::string evolution;
  std::string parts;
  DesignSource careSource;
  std::string top;
  std::vector<std::string> map;
  std::optional<uint64_t> bound;
  std::optional<uint64_t> effort;
  EquivalenceOptions options;
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeEquivCommand() { return std::make_unique<EquivCommand>(); }

} // namespace gatec
