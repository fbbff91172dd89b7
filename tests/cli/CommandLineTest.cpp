#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

constexpr const char *kInverterIr =
    "module \"m\"\n%a = input 1 \"a\"\n%q = not 1 %a\noutput %q \"q\"\n";

TEST_CASE("an output never overwrites an input or another output", "[cli]") {
  const Workspace work;
  const std::string design = work.write("m.ir", kInverterIr);
  const Outcome onInput = work.gatec({"verilog", design, "-o", work.path("./m.ir")});
  CHECK(onInput.status == 2);
  CHECK_THAT(onInput.err, Catch::Contains("this file is an input"));
  CHECK(work.read("m.ir") == kInverterIr);
  CHECK(work.gatec({"sim", design, "-o", work.path("new"), "--vcd", work.path("new")}).status == 2);
  CHECK(work.gatec({"sim", design, "-o", "/dev/null", "--vcd", "/dev/null"}).status == 0);
}

TEST_CASE("a full disk is reported", "[cli]") {
  const Workspace work;
  const Outcome outcome = work.gatec({"cpp", work.write("m.ir", kInverterIr), "-o", "/dev/full"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains("/dev/full: error: cannot write the file"));
}

TEST_CASE("help that cannot be written exits 2", "[cli]") {
  const std::string option = GENERATE("--help", "--man");
  CHECK(Workspace().run({"sh", "-c", "$0 $1 >/dev/full", GATEC_PROGRAM, option}).status == 2);
}

TEST_CASE("a log opened for appending keeps its start", "[cli]") {
  const Workspace work;
  work.run({"sh", "-c", R"("$0" info "$1" -o /dev/stderr 2>>"$2")", GATEC_PROGRAM,
            work.write("m.ir", kInverterIr), work.write("log", "earlier\n")});
  CHECK_THAT(work.read("log"), Catch::StartsWith("earlier\nm\n"));
}

TEST_CASE("bad usage exits 2", "[cli]") {
  const Workspace work;
  const std::string design = work.write("m.ir", kInverterIr);
  CHECK(work.gatec({}).status == 2);
  CHECK(work.gatec({"frobnicate", design}).status == 2);
  CHECK(work.gatec({"sim", design, "--ticks", "-1"}).status == 2);
  CHECK(work.gatec({"export", design, "--to", "pdf"}).status == 2);
  CHECK_THAT(work.gatec({"sim", "--help"}).out, Catch::Contains("Example:\n  gatec sim"));
}

} // namespace
} // namespace gatec::test
