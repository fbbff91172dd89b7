#include "cli/Commands.h"

int main(int argc, char **argv) {
  using namespace gatec;
  const std::unique_ptr<Command> commands[] = {
      makeInfoCommand(),    makeCheckCommand(),  makeSimCommand(),
      makeVerilogCommand(), makeExportCommand(),
  };
  return static_cast<int>(runCommandLine(commands, argc, argv));
}
