#pragma once

// What the commands accept, as plain data, and the man page and shell completion made from it.

#include "cli/Command.h"

namespace gatec {

struct ArgumentUsage {
  /// As typed, such as "-o" and "--output". A positional argument has none.
  std::vector<std::string> names;
  /// What stands for the value, such as "FILE". A flag has none.
  std::string value;
  std::vector<std::string> choices;
  std::string help;
};

struct CommandUsage {
  Command::Help help;
  std::vector<ArgumentUsage> arguments;
};

void writeManPage(ArrayRef<CommandUsage> commands, raw_ostream &out);

/// What the last of `words`, which follow "gatec" on a command line, could become. Nothing means
/// that the shell should offer file names.
std::vector<std::string> completeWord(ArrayRef<CommandUsage> commands, ArrayRef<StringRef> words);

} // namespace gatec
