#include "ir/TextForm.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

std::string reprinted(StringRef text) {
  std::string result;
  llvm::raw_string_ostream out(result);
  printDesign(parseDesign(text), out);
  return result;
}

TEST_CASE("printed IR parses back to the same text") {
  const std::string text = R"(design limit=500 file="a.circ"
part "RAM" "say \22hi\22\0A" file="a.circ" sheet="main" x=-10 y=20

module "inner"
  %0 = input 4 "a"
  output %1 "größe"
  %1 = not 4 %0

module "main"
  drawn 1
  memory 4 4 name="ram" part=1
  word 0x3 0xf
  %0 = input 4 "a" kind="switch" rest=3 line=7
  %1 = input 1 "clk" kind="clock"
  output %4 "q"
  %2 = instance 0 %0 name="first"
  %3 = result 4 %2 1
  %4 = read 4 %3 part=1
  %5 = write 0 %1 %1 %0 %4 %3 trigger=falling
)";
  CHECK(reprinted(text) == text);
}

TEST_CASE("IR that breaks a rule is refused with its cause") {
  auto [body, cause] = GENERATE(table<const char *, const char *>({
      {"%a = not 1 %b", ":2: error: %b is not defined"},
      {"%a = frob 1", "no operation \"frob\""},
      {"%a = const 2 4", "%0 (const) has the wrong"},
      {"%a = const 2 1\n%b = const 3 1\n%c = and 2 %a %b", "%2 (and) has the wrong"},
      {"%a = const 2 1\n%b = slice 2 %a 1", "%1 (slice) has the wrong"},
      {"%a = const 2 1\n%b = mux 2 %a %a %a", "%1 (mux) has the wrong"},
      {"%a = instance 0", "%0 (instance) has the wrong"},
      {"%a = input 1 \"p\"\noutput %a \"p\"", "two ports are named"},
      {"%a = const 1 0 colour=3", "unexpected \"colour\""},
  }));
  CHECK_THROWS_WITH(parseDesign(std::string("module \"m\"\n") + body), Catch::Contains(cause));
}

} // namespace
TEST_CASE("A place so far out that distances would overflow is refused", "[ir]") {
  auto noteAt = [](const std::string &x) {
    return parseDesign("part \"Text\" \"note\" y=0 x=" + x + "\nmodule \"m\"", "far.ir");
  };
  CHECK(noteAt("-100000000").parts.back().place.point == Point{-100'000'000, 0});
  CHECK_THROWS_WITH(noteAt("-2147483648"), Catch::Contains("far.ir:1: error"));
}

} // namespace gatec::test
