#include "tests/support/Workspace.h"

#include "driver/Disk.h"
#include "ir/Diagnostic.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Program.h>

namespace gatec::test {

Workspace::Workspace() {
  llvm::SmallString<128> made;
  if (std::error_code error = llvm::sys::fs::createUniqueDirectory("gatec-test", made))
    throw std::system_error(error);
  folder = made.str();
}

Workspace::~Workspace() { llvm::sys::fs::remove_directories(folder); }

std::string Workspace::path(StringRef name) const { return folder + "/" + name.str(); }

std::string Workspace::write(StringRef name, StringRef text) const {
  Disk disk;
  disk.makeFolder(llvm::sys::path::parent_path(path(name)));
  disk.write(path(name), [&](raw_ostream &out) { out << text; });
  disk.commit();
  return path(name);
}

std::string Workspace::read(StringRef name) const { return readFile(path(name)); }

Outcome Workspace::run(const std::vector<std::string> &command, StringRef input) const {
  constexpr unsigned kSecondsAllowed = 300;
  auto program = llvm::sys::findProgramByName(command.front());
  if (!program)
    fail("missing-program", {}, command.front() + " is not installed");
  const std::vector<StringRef> arguments(command.begin(), command.end());
  const std::string in = write(".stdin", input);
  const std::string out = write(".stdout", "");
  const std::string err = write(".stderr", "");
  const int status =
      llvm::sys::ExecuteAndWait(*program, arguments, std::nullopt,
                                {StringRef(in), StringRef(out), StringRef(err)}, kSecondsAllowed);
  return {status, readFile(out), readFile(err)};
}

Outcome Workspace::gatec(std::vector<std::string> arguments, StringRef input) const {
  arguments.insert(arguments.begin(), GATEC_PROGRAM);
  return run(arguments, input);
}

std::string sourcePath(StringRef relative) { return GATEC_SOURCE_DIR "/" + relative.str(); }

} // namespace gatec::test
