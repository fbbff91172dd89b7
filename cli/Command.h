#pragma once

#include "driver/Disk.h"
#include "driver/Load.h"

namespace CLI {
class App;
} // namespace CLI

namespace gatec {

enum class ExitStatus { Done = 0, Failed = 1, BadInput = 2 };

/// Declares a command's arguments. It hides CLI11, whose header takes seconds to compile.
class Arguments {
public:
  Arguments(CLI::App &app, const Disk &disk) : app(app), disk(disk) {}

  /// A name without dashes is a required positional argument. A word after an option's name stands
  /// for its value in the help, as in "--top NAME".
  void add(StringRef name, std::string &value, StringRef help);
  void add(StringRef name, std::vector<std::string> &values, StringRef help);
  void add(StringRef name, std::optional<uint64_t> &value, StringRef help);
  void add(StringRef name, std::optional<double> &value, StringRef help);
  void add(StringRef name, bool &flag, StringRef help);
  /// Required if `value` starts empty.
  void addChoice(StringRef name, std::string &value, const std::vector<std::string> &choices,
                 StringRef help);
  /// DESIGN and the options that say how to read it.
  void addDesign(DesignSource &source);
  /// `-o`, which starts as standard output.
  void addOutput(std::string &path);
  /// A file to write. It is refused if any other argument names it too.
  void addOutput(StringRef name, std::string &path, StringRef help);

private:
  CLI::App &app;
  const Disk &disk;
};

class Command {
public:
  struct Help {
    const char *name;
    const char *summary;
    const char *example;
  };

  virtual ~Command() = default;
  virtual Help help() const = 0;
  virtual void declare(Arguments &arguments) = 0;
  /// Throws Error for bad input.
  virtual ExitStatus run() = 0;

  /// Designs are read, and all files written, through this. They appear once run() has returned.
  Disk disk;
};

/// Parses the command line and runs the one of `commands` that it names.
ExitStatus runCommandLine(ArrayRef<std::unique_ptr<Command>> commands, int argc, char **argv);

} // namespace gatec
