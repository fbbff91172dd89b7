// Runs the ```sh blocks of each page in order, in a folder that holds a copy of the samples.
// Commands that install packages or build gatec stand in ```bash blocks, which
// scripts/check-release runs in a fresh Debian.

#include "tests/support/Workspace.h"

#include "ir/Files.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace gatec::test {
namespace {

/// Each block starts in the same folder, whatever the one before it did.
std::string shellBlocksOf(StringRef page) {
  std::string script;
  for (StringRef rest = page; !(rest = rest.split("```sh\n").second).empty();) {
    script += "(\n";
    for (const StringRef line : llvm::split(rest.split("```").first, '\n')) {
      const auto [command, comment] = line.split('#');
      const bool mustFail = comment.endswith("exits 1");
      script += mustFail ? command.str() + " && exit 9 || [[ $? == 1 ]]\n" : line.str() + "\n";
    }
    script += ")\n";
  }
  return script;
}

std::vector<std::string> pagesIn(StringRef folder) {
  std::vector<std::string> pages;
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator entry(sourcePath(folder), error), end;
       !error && entry != end; entry.increment(error))
    if (llvm::sys::path::extension(entry->path()) == ".md")
      pages.push_back(entry->path());
  return pages;
}

void checkCommandsIn(ArrayRef<std::string> pages) {
  // `play` wants a terminal, and a key to end it.
  const std::string start = R"sh(cd "$0"; cp -r "$1" samples; PATH=$2:$PATH
gatec() {
  if [[ $1 != play ]]; then command gatec "$@"; return; fi
  printf q | TERM=xterm script -qec "gatec $*" /dev/null
}
build/gatec() { gatec "$@"; }
set -x
)sh";
  unsigned pagesRun = 0;
  for (const std::string &page : pages) {
    const std::string text = readFile(page);
    INFO(page);
    CHECK_THAT(text, !Catch::Contains("```\ngatec ") && !Catch::Contains("$ gatec "));
    const std::string script = shellBlocksOf(text);
    if (script.empty())
      continue;
    const Workspace work;
    const Outcome outcome =
        work.run({"bash", "-eo", "pipefail", "-c", start + script, work.path(""),
                  sourcePath("samples"), llvm::sys::path::parent_path(GATEC_PROGRAM).str()});
    INFO(outcome.err);
    CHECK(outcome.status == 0);
    ++pagesRun;
  }
  CHECK(pagesRun > 0);
}

TEST_CASE("the README's commands work", "[manual]") { checkCommandsIn(sourcePath("README.md")); }
TEST_CASE("the manual's commands work", "[manual]") { checkCommandsIn(pagesIn("docs")); }
TEST_CASE("the samples' commands work", "[manual]") { checkCommandsIn(pagesIn("samples")); }

} // namespace
} // namespace gatec::test
