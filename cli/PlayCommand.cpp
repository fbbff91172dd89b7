#include "cli/Commands.h"

#include "cli/Console.h"
#include "driver/MemoryImages.h"
#include "driver/Panel.h"

#include <llvm/Support/Process.h>

namespace gatec {
namespace {

class PlayCommand : public Command {
public:
  Help help() const override {
    return {"play", "Run a design in the terminal, with keys and the mouse",
            "gatec play samples/tic-tac-toe/tic-tac-toe.circ"};
  }

  void declare(Arguments &arguments) override {
    arguments.addDesign(source);
    arguments.add("--hz", cyclesPerSecond, "Clock cycles a second, at first (default 100)");
    arguments.add("--load [LABEL=]FILE", images, "Load every RAM, or the memory with that label");
  }

  ExitStatus run() override {
    const double speed = cyclesPerSecond.value_or(100);
    if (!(speed > 0 && speed <= 1e9))
      fail("usage", {}, "--hz must be above 0, and at most 1e9");
    Design design = loadDesign(source);
    loadMemoryImages(design, images, disk);
    if (!llvm::sys::Process::StandardInIsUserInput() ||
        !llvm::sys::Process::StandardOutIsDisplayed())
      fail("no-terminal", {}, "play needs a terminal",
           {{"to run a design from a script, use sim"}});
    std::vector<play::Widget> widgets = panelOf(source, design);
    play::Session session(std::move(design), std::move(widgets), speed);
    runOnConsole(session);
    return ExitStatus::Done;
  }

private:
  DesignSource source;
  std::optional<double> cyclesPerSecond;
  std::vector<std::string> images;
};

} // namespace

std::unique_ptr<Command> makePlayCommand() { return std::make_unique<PlayCommand>(); }

} // namespace gatec
