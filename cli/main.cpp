#include "cli/Commands.h"

int main(int argc, char **argv) {
  using namespace gatec;
  const std::unique_ptr<Command> commands[] = {
      // In the order that --help lists them.
      makeInfoCommand(),       makeCheckCommand(),      makeTableCommand(),   makeSimCommand(),
      makeTestCommand(),       makeEquivCommand(),      makeVerilogCommand(), makeCppCommand(),
      makeBomCommand(),        makeExportCommand(),     makePlayCommand(),    makeGradeCommand(),
      makeAssignmentCommand(), makeAutograderCommand(),
  };
  return static_cast<int>(runCommandLine(commands, argc, argv));
}
