#include "backends/cpp/CppWriter.h"

#include "ir/TextForm.h"
#include "tests/support/RandomDesign.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

#include <random>

namespace gatec::test {
namespace {

std::string cppOf(Design design, bool withMain) {
  std::string text;
  llvm::raw_string_ostream out(text);
  writeCpp(std::move(design), withMain, out);
  return text;
}

std::string compileModel(const Workspace &work, StringRef source) {
  const Outcome compiled =
      work.run({"c++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-o",
                work.path("model"), work.write("model.cpp", source)});
  INFO(compiled.err);
  REQUIRE(compiled.status == 0);
  return work.path("model");
}

std::string randomStimulus(const Module &module, unsigned seed) {
  std::mt19937_64 random(seed);
  std::string text = "<tick>,in0,in1,in2,in3\n";
  for (unsigned row = 0; row < 60; ++row) {
    text += std::to_string(random() % 4);
    for (const Port &port : ArrayRef<ModulePort>(module.ports).take_front(4))
      text += random() % 60 ? formatv(",{0:x}", random() & lowMask(port.width)).str() : ",<float>";
    text += '\n';
  }
  return text;
}

TEST_CASE("emitted C++ prints what sim does, for random circuits", "[cpp]") {
  constexpr unsigned kDesigns = 30;
  const Workspace work;
  std::vector<Design> designs;
  std::string source;
  std::string dispatch;
  for (unsigned seed = 0; seed < kDesigns; ++seed) {
    designs.push_back(randomDesign(seed, {.cells = 30,
                                          .maxWidth = seed % 3 ? 5U : 64U,
                                          .fourValued = seed % 2 == 0,
                                          .state = seed % 8 != 0,
                                          .races = seed % 5 == 1}));
    std::string model = cppOf(designs.back(), true);
    source += model.replace(model.rfind("int main("), 8, formatv("int run{0}", seed).str());
    dispatch += formatv("run{0}, ", seed);
  }
  const std::string program = compileModel(
      work, source + "int main(int, char **argv) {\n  int (*runs[])(int, char **) = {" + dispatch +
                "};\n  return runs[std::stoi(argv[1])](1, argv);\n}\n");

  for (unsigned seed = 0; seed < kDesigns; ++seed) {
    CAPTURE(seed);
    std::string text;
    llvm::raw_string_ostream out(text);
    printDesign(designs[seed], out);
    const std::string rows = randomStimulus(designs[seed].top(), seed);
    const Outcome expected = work.gatec(
        {"sim", work.write("d.ir", text), "--stimulus", "-", "--schedule", "events"}, rows);
    const Outcome actual = work.run({program, std::to_string(seed)}, rows);
    REQUIRE(expected.status < 2);
    CHECK(actual.status == expected.status);
    CHECK(actual.out == expected.out);
  }
}

TEST_CASE("the emitted class has named ports, memories, reset and a trace", "[cpp]") {
  const Workspace work;
  work.write("model.h", cppOf(parseDesign(R"(module "main"
    memory 32 8 name="big RAM"
    word 0xf0000000 7
    %address = input 32 "*/ \22address\5C"
    %clk = input 1 "clk" kind="clock"
    output %word "reset"
    %1 = const 1 1
    %ones = const 8 255
    %word = read 8 %address
    %less = add 8 %word %ones
    %store = write 0 %clk %1 %address %less %ones)"),
                              false));
  const std::string program = compileModel(work, R"(#define GATEC_VCD
    #include "model.h"
    #include <iostream>
    int main() {
      circuit::main model;
      model.set(0, {0xf0000000});
      model.tick(6);
      std::cout << model.get_reset() << ' ' << model.eventSteps() << ' ';
      model.writeMemory(model.memory_big_RAM, 0xf0000000, 100);
      circuit::main copy = model;
      copy.tick(2);
      std::cout << copy.get_reset() << ' ' << model.readMemory(0, 0xf0000000) << ' ';
      model.reset();
      model.settle();
      std::cout << model.get_reset() << ' ' << model.readMemory(0, 0xf0000000) << '\n';
      gatec::PortTrace(model, std::cout).sample();
    })");
  CHECK_THAT(work.run({program}).out,
             Catch::StartsWith("4 1 99 100 0 7\n") && Catch::Contains("$var wire 8 d reset [7:0]"));
}

} // namespace
} // namespace gatec::test
