#include "cli/Command.h"

#include <CLI/CLI.hpp>
#include <llvm/Support/FileSystem.h>

namespace gatec {

constexpr const char *kOutputGroup = "Files to write";

template <typename T>
static CLI::Option *addOption(CLI::App &app, StringRef name, T &value, StringRef help) {
  return app.add_option(name.str(), value, help.str())->required(!name.startswith("-"));
}

void Arguments::add(StringRef name, std::string &value, StringRef help) {
  addOption(app, name, value, help);
}

void Arguments::add(StringRef name, std::vector<std::string> &values, StringRef help) {
  addOption(app, name, values, help)->allow_extra_args(!name.startswith("-"));
}

void Arguments::add(StringRef name, std::optional<uint64_t> &value, StringRef help) {
  // CLI11 would read -1 as the largest number, and 010 as octal.
  auto parse = [&value](const CLI::results_t &words) {
    return !StringRef(words.front()).getAsInteger(10, value.emplace());
  };
  app.add_option(name.str(), CLI::callback_t(parse), help.str())->type_name("N");
}

void Arguments::add(StringRef name, std::optional<double> &value, StringRef help) {
  addOption(app, name, value, help)->check(CLI::PositiveNumber);
}

void Arguments::add(StringRef name, bool &flag, StringRef help) {
  app.add_flag(name.str(), flag, help.str());
}

void Arguments::addChoice(StringRef name, std::string &value,
                          const std::vector<std::string> &choices, StringRef help) {
  addOption(app, name, value, help)
      ->check(CLI::IsMember(choices))
      ->required(value.empty())
      ->capture_default_str();
}

void Arguments::addDesign(DesignSource &source) {
  add("DESIGN", source.path, "A Logisim or KiCad file, BLIF, AIGER, gatec IR or a truth table");
  add("--top", source.top, "The circuit to use, if not the file's main one");
  add("--parts", source.parts,
      "A parts file: ROM images, unknown chips, rails and ports for KiCad");
  add("--substitute", source.substitutions, "LIBRARY=FILE: use FILE in place of a Logisim library");
  add("--evolution", source.evolution,
      "Follow this release of Logisim-evolution, such as 4.1.0, not the one that wrote the file");
}

void Arguments::addOutput(std::string &path) {
  path = "-";
  addOutput("-o,--output", path, "Write to this file, not to standard output");
}

void Arguments::addOutput(StringRef name, std::string &path, StringRef help) {
  addOption(app, name, path, help)->group(kOutputGroup);
}

static void refuseOverwrites(const CLI::App &parser) {
  namespace fs = llvm::sys::fs;
  for (const CLI::Option *output : parser.parse_order())
    for (const CLI::Option *other : parser.parse_order()) {
      if (output == other || output->get_group() != kOutputGroup)
        continue;
      const std::string &path = output->results().front();
      const bool isNewFile = other->get_group() == kOutputGroup && path != "-" && !fs::exists(path);
      for (const StringRef word : other->results())
        for (const StringRef named : {word, word.split('=').second})
          if (isNewFile ? named == path : fs::is_regular_file(path) && fs::equivalent(path, named))
            fail("output-clash", {path},
                 formatv("{0} would overwrite the file given as {1}", output->get_name(),
                         other->get_name()));
    }
}

static ExitStatus runReportingErrors(Command &command, const CLI::App &parser) {
  try {
    refuseOverwrites(parser);
    return command.run();
  } catch (const Error &error) {
    llvm::errs() << error.what();
  } catch (const std::bad_alloc &) {
    llvm::errs() << Diagnostic{"out-of-memory", {}, "there is not enough memory"}.text();
  }
  return ExitStatus::BadInput;
}

ExitStatus runCommandLine(ArrayRef<std::unique_ptr<Command>> commands, int argc, char **argv) {
  CLI::App app("A compiler for circuits drawn in Logisim or KiCad.", "gatec");
  app.set_version_flag("--version", "gatec " GATEC_VERSION);
  app.require_subcommand(1);
  const StringRef named = argc > 1 ? argv[1] : "";
  Command *chosen = nullptr;
  for (const std::unique_ptr<Command> &command : commands) {
    const Command::Help help = command->help();
    CLI::App *parser = app.add_subcommand(help.name, help.summary);
    if (named != help.name)
      continue;
    parser->footer(std::string("Example:\n  ") + help.example);
    Arguments arguments(*parser);
    command->declare(arguments);
    chosen = command.get();
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &error) {
    return app.exit(error) == 0 ? ExitStatus::Done : ExitStatus::BadInput;
  }
  return chosen ? runReportingErrors(*chosen, *app.get_subcommands().front())
                : ExitStatus::BadInput;
}

} // namespace gatec
