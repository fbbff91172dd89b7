#include "cli/Usage.h"

namespace gatec {

static std::vector<std::string> wordsThatFit(const CommandUsage &command, StringRef previous,
                                             StringRef typed) {
  std::vector<std::string> names{"--help"};
  for (const ArgumentUsage &argument : command.arguments) {
    if (!argument.value.empty() && llvm::is_contained(argument.names, previous))
      return argument.choices;
    llvm::append_range(names, argument.names);
  }
  return typed.startswith("-") ? names : std::vector<std::string>();
}

std::vector<std::string> completeWord(ArrayRef<CommandUsage> commands, ArrayRef<StringRef> words) {
  std::vector<std::string> found;
  for (const CommandUsage &command : commands)
    if (words.size() == 1)
      found.emplace_back(command.help.name);
    else if (!words.empty() && words.front() == command.help.name)
      found = wordsThatFit(command, words.drop_back().back(), words.back());
  llvm::erase_if(found, [&](StringRef word) { return !word.startswith(words.back()); });
  return found;
}

} // namespace gatec
