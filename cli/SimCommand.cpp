#include "cli/Commands.h"

#include "cli/OpenFile.h"
#include "driver/MemoryImages.h"
#include "driver/Simulate.h"

#include <llvm/Support/Process.h>

namespace gatec {
namespace {

class SimCommand : public Command {
public:
  Help help() const override {
    return {"sim", "Simulate a design", "gatec sim cpu.circ --load program.txt --halt"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("--stimulus FILE", stimulus, "A table of input rows, or - for standard input");
    arguments.add("--ticks", ticks, "Run this many half periods of the clock");
    arguments.add("--halt", halt, "Run until the output pin \"halt\" is 1");
    arguments.add("--load [LABEL=]FILE", images, "Load every RAM, or the memory with that label");
    arguments.add("--tty", tty, "Print what TTYs show, and type standard input into keyboards");
    arguments.addChoice("--format", format, {"auto", "text", "csv", "logisim", "none"},
                        "auto is text on a terminal, and otherwise csv");
    arguments.addOutput("--vcd", vcd, "Write every named net's waveform to this file");
    arguments.addChoice("--schedule", schedule, {"auto", "events", "native"},
                        "The results are the same; only the speed differs");
    arguments.addOutput(output);
  }

  ExitStatus run() override {
    if (!stimulus.empty() && (ticks || halt))
      fail("usage", {}, "with --stimulus, give ticks in a <tick> column, not by --ticks or --halt");
    if (stimulus == "-" && tty)
      fail("usage", {}, "--tty and --stimulus - cannot share standard input");
    Design design = loadDesign(source);
    loadMemoryImages(design, images, disk);

    const OpenFile file = stimulus.empty() ? OpenFile(nullptr, nullptr) : openFile(stimulus);
    RunOptions options{.schedule = schedule == "auto"     ? Schedule::Automatic
                                   : schedule == "events" ? Schedule::EventDriven
                                                          : Schedule::Native,
                       .format = rowFormat(),
                       .stimulus = file.get(),
                       .stimulusName = stimulus == "-" ? "<stdin>" : stimulus,
                       .ticks = ticks.value_or(halt ? ~uint64_t{0} : 0),
                       .untilHalt = halt,
                       .terminalInput = tty ? stdin : nullptr};

    std::optional<Diagnostic> failure;
    auto runTo = [&](raw_ostream *waveform) {
      options.waveform = waveform;
      disk.write(output,
                 [&](raw_ostream &out) { failure = simulate(std::move(design), options, out); });
    };
    if (vcd.empty())
      runTo(nullptr);
    else
      disk.write(vcd, [&](raw_ostream &waveform) { runTo(&waveform); });
    if (failure)
      llvm::errs() << failure->text();
    return failure ? ExitStatus::Failed : ExitStatus::Done;
  }

private:
  RowFormat rowFormat() const {
    if (format == "none" || (format == "auto" && tty))
      return RowFormat::None;
    if (format == "auto")
      return output == "-" && llvm::sys::Process::StandardOutIsDisplayed() ? RowFormat::Text
                                                                           : RowFormat::Csv;
    return format == "csv"    ? RowFormat::Csv
           : format == "text" ? RowFormat::Text
                              : RowFormat::Logisim;
  }

  DesignSource source;
  std::string stimulus;
  std::optional<uint64_t> ticks;
  bool halt = false;
  std::vector<std::string> images;
  bool tty = false;
  std::string format = "auto";
  std::string vcd;
  std::string schedule = "auto";
  std::string output;
};

} // namespace

std::unique_ptr<Command> makeSimCommand() { return std::make_unique<SimCommand>(); }

} // namespace gatec
