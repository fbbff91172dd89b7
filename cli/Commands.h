#pragma once

#include "cli/Command.h"

namespace gatec {

std::unique_ptr<Command> makeInfoCommand();
std::unique_ptr<Command> makeCheckCommand();
std::unique_ptr<Command> makeTableCommand();
std::unique_ptr<Command> makePlayCommand();
std::unique_ptr<Command> makeSimCommand();
std::unique_ptr<Command> makeTestCommand();
std::unique_ptr<Command> makeEquivCommand();
std::unique_ptr<Command> makeVerilogCommand();
std::unique_ptr<Command> makeCppCommand();
std::unique_ptr<Command> makeBomCommand();
std::unique_ptr<Command> makeExportCommand();
std::unique_ptr<Command> makeGradeCommand();
std::unique_ptr<Command> makeAssignmentCommand();
std::unique_ptr<Command> makeAutograderCommand();

} // namespace gatec
