#include "cli/Commands.h"

#include "backends/verilog/Delays.h"
#include "backends/verilog/Fpga.h"
#include "backends/verilog/SwitchLevel.h"
#include "backends/verilog/Testbench.h"
#include "backends/verilog/TinyTapeout.h"
#include "backends/verilog/Trial.h"
#include "backends/verilog/Verilog.h"
#include "driver/BenchVectors.h"
#include "driver/Bom.h"
#include "passes/logic/BitBlast.h"
#include "passes/optimize/Optimize.h"

namespace gatec {
namespace {

class VerilogCommand : public Command {
public:
  Help help() const override {
    return {"verilog", "Write a design as one Verilog-2005 file",
            "gatec verilog cpu.circ -o cpu.v --testbench cpu_testbench.v"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("--optimize", optimized,
                  "Write flat, optimised gates, not the drawing's modules");
    arguments.add("--transistors", transistors,
                  "Write the CMOS circuit of `bom`, in nmos and pmos primitives");
    arguments.addChoice("--delays", delays, {"auto", "always", "never"},
                        "Keep the delays of parts; auto does so where the circuit depends on them");
    arguments.add("--two-valued", twoValued,
                  "Leave out the logic that detects floating and conflicting values");
    arguments.addOutput("--testbench", benchPath,
                        "Also write a self-checking test bench to this file");
    arguments.add("--vectors FILE", vectors,
                  "Take the bench's rows from these test vectors, not from a simulation");
    arguments.add("--fpga", fpga, "Put all state on the board's clock, and divide that into ticks");
    arguments.add("--board-hz", boardHz, "The rate of the board's clock (default 12000000)");
    arguments.add("--tick-hz", tickHz, "With --fpga, ticks a second as in Logisim (default 1)");
    arguments.addOutput("--pins", pinsPath,
                        "Also write a pin template: .pcf, .lpf, .xdc, .qsf or .cst");
    arguments.add("--tiny-tapeout FOLDER", tapeoutFolder,
                  "Write src/project.v and info.yaml in this folder");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    checkUsage();
    Design design = loadDesign(source);
    if (!benchPath.empty())
      verilog::writeTestbench(
          design, vectors.empty() ? verilog::simulatedRows(design) : readBenchRows(design, vectors),
          *addFile(benchPath));
    if (transistors)
      writeTransistors();
    else
      compile(std::move(design));

    for (const Diagnostic &warning : warnings)
      llvm::errs() << warning.text();
    if (!tapeoutFolder.empty())
      disk.makeFolder(tapeoutFolder + "/src");
    for (const auto &file : files)
      disk.write(file.first, [&](raw_ostream &out) { out << file.second; });
    return ExitStatus::Done;
  }

private:
  void checkUsage() const {
    const bool tapeout = !tapeoutFolder.empty();
    auto require = [](bool holds, const char *otherwise) {
      if (!holds)
        fail("usage", {}, otherwise);
    };
    require(!benchPath.empty() || vectors.empty(), "--vectors needs --testbench");
    require(!transistors || !(optimized || twoValued || fpga || tapeout || !pinsPath.empty() ||
                              delays != "auto"),
            "--transistors goes with no option but --testbench and --vectors");
    require(fpga || !tickHz, "--tick-hz needs --fpga");
    require(fpga || tapeout || !boardHz, "--board-hz needs --fpga or --tiny-tapeout");
    require(!tapeout || (!fpga && pinsPath.empty() && output == "-"),
            "--tiny-tapeout names its own files and pins; leave out --fpga, --pins and -o");
    require(!fpga || benchPath.empty(),
            "a test bench drives the drawing's own clock, so it cannot go with --fpga");
  }

  /// No file is written until all are made, so that a refusal leaves every one as it was.
  std::unique_ptr<raw_ostream> addFile(const std::string &path) {
    const auto [entry, isNew] = files.try_emplace(path);
    if (!isNew)
      fail("usage", {path}, "two outputs cannot go to the same file");
    return std::make_unique<llvm::raw_string_ostream>(entry->second);
  }

  void writeTransistors() {
    const discrete::Circuit built = buildDesign({source});
    verilog::writeTransistors(built.network, *addFile(output));
    for (const std::string &note : built.notes)
      warnings.push_back({"transistors", {source.path}, note, {}, Severity::Warning});
  }

  Design lowered(Design design) {
    verilog::LowerOptions options{.floatingOutputs = tapeoutFolder.empty(), .twoValued = twoValued};
    warnings = verilog::findNeedForDelays(design);
    const bool forHardware = fpga || !tapeoutFolder.empty();
    options.keepDelays =
        delays == "always" || (delays == "auto" && !warnings.empty() && !forHardware);
    if (!warnings.empty()) {
      verilog::adoptPowerUpValues(design);
      warnings.back().notes.push_back(
          {options.keepDelays ? "the Verilog keeps the parts' delays, but hardware will not"
                              : "the Verilog has no delays, so it may behave differently"});
    }
    return verilog::lower(std::move(design), options);
  }

  void compile(Design design) {
    if (optimized)
      design = toNetlist(optimize(bitBlast(std::move(design), Fidelity::Hardware)));
    design = lowered(std::move(design));
    verilog::FpgaOptions board;
    board = {boardHz.value_or(board.boardHz), tickHz.value_or(board.tickHz)};
    if (fpga)
      design = verilog::onOneClock(std::move(design), board, warnings);
    if (!pinsPath.empty())
      *addFile(pinsPath) << verilog::pinConstraints(design.top(), pinsPath);
    if (tapeoutFolder.empty())
      return verilog::write(std::move(design), *addFile(output));
    verilog::TinyTapeoutProject project = verilog::forTinyTapeout(std::move(design), board.boardHz);
    *addFile(tapeoutFolder + "/info.yaml") << project.infoYaml;
    verilog::write(std::move(project.design), *addFile(tapeoutFolder + "/src/project.v"));
  }

  DesignSource source;
  bool optimized = false;
  std::string delays = "auto";
  bool twoValued = false;
  bool transistors = false;
  bool fpga = false;
  std::optional<double> boardHz, tickHz;
  std::string output, benchPath, vectors, pinsPath, tapeoutFolder;

  std::map<std::string, std::string> files;
  std::vector<Diagnostic> warnings;
};

} // namespace

std::unique_ptr<Command> makeVerilogCommand() { return std::make_unique<VerilogCommand>(); }

} // namespace gatec
