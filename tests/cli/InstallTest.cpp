#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>
#include <llvm/Support/Path.h>

namespace gatec::test {
namespace {

/// A folder outside the checkout, with gatec installed under "my prefix".
class Installation : public Workspace {
public:
  Installation() {
    const std::string build = llvm::sys::path::parent_path(GATEC_PROGRAM).str();
    REQUIRE(run({"cmake", "--install", build, "--prefix", path("my prefix")}).status == 0);
  }

  std::string shell(const std::string &script) const {
    const Outcome outcome =
        run({"bash", "-ec", "cd \"$0\"; PATH=\"$0/my prefix/bin:$PATH\"\n" + script, path("")});
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }

  std::string complete(const std::string &words) const {
    return shell(". 'my prefix/share/bash-completion/completions/gatec'; COMP_WORDS=(gatec " +
                 words + "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gatec gatec; " +
                 "echo -n ${COMPREPLY[*]}");
  }
};

TEST_CASE("the installed program converts an installed sample", "[install]") {
  const Installation home;
  CHECK_THAT(home.shell("gatec verilog 'my prefix/share/doc/gatec/samples/rpls/rpls.circ'"),
             Catch::Contains("module RockPaperLizardSpock"));
  const std::string page = home.read("my prefix/share/man/man1/gatec.1");
  CHECK_THAT(page, Catch::Contains(".SS \\&gatec equiv A B\n"));
  CHECK_THAT(page, Catch::Contains("\\-\\-top\\fR \\fI\\&NAME"));
}

TEST_CASE("bash completes commands, options and choices", "[install]") {
  const Installation home;
  CHECK(home.complete("t") == "table test");
  CHECK(home.complete("bom a.circ --ef") == "--effort");
  CHECK(home.complete("bom a.circ --effort ''") == "quick normal max");
  CHECK(home.complete("bom --json --sp") == "--spice");
  CHECK(home.complete("bom --care ''").empty());
  CHECK(home.complete("bom sam").empty());
}

TEST_CASE("a CMake project builds a model, and rebuilds it when a file changes", "[install]") {
  const Installation home;
  home.write("app/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(app CXX)
find_package(gatec 0.1 REQUIRED)
gatec_add_model(Lookup lookup.ir OPTIONS --load "the table=my image.txt")
add_executable(app main.cpp)
target_link_libraries(app PRIVATE Lookup)
)");
  home.write("app/lookup.ir", R"(module "lookup"
  memory 1 4 name="the table"
  %address = input 1 "address"
  %word = read 4 %address
  output %word "data"
)");
  home.write("app/main.cpp", R"(#include "Lookup.h"
#include <cstdio>
int main() {
  circuit::lookup model;
  model.set_address(1);
  model.settle();
  return std::printf("%d", int(model.get_data())) < 0;
}
)");
  const std::string buildAndRun = "cmake --build out >&2; out/app";
  home.write("app/my image.txt", "v2.0 raw\n3 7\n");
  CHECK(home.shell("cmake -S app -B out -G Ninja >&2; " + buildAndRun) == "7");
  home.write("app/my image.txt", "v2.0 raw\n3 9\n");
  CHECK(home.shell(buildAndRun) == "9");
}

TEST_CASE("a CMake project links gatec's libraries", "[install]") {
  const Installation home;
  home.write("app/CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
project(app CXX)
find_package(gatec 0.1 REQUIRED COMPONENTS libraries)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE gatec::driver)
)");
  home.write("app/main.cpp", R"(#include "driver/Load.h"
int main(int, char **argv) { llvm::outs() << gatec::loadDesign({argv[1]}).top().name; }
)");
  CHECK(home.shell("cmake -S app -B out -G Ninja >&2; cmake --build out >&2; out/app '" +
                   sourcePath("samples/rpls/rpls.circ") + "'") == "RockPaperLizardSpock");
}

} // namespace
} // namespace gatec::test
