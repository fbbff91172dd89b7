#include "tests/backends/verilog/Icarus.h"

#include "backends/verilog/Testbench.h"

#include <catch2/catch.hpp>

namespace gatec::test {

std::string printedVerilog(const Design &lowered) {
  std::string text;
  llvm::raw_string_ostream out(text);
  verilog::write(lowered, out);
  return text;
}

std::string verilogOf(const Design &design, const verilog::LowerOptions &options) {
  return printedVerilog(verilog::lower(design, options));
}

std::string testbenchOf(const Design &design) {
  std::string text;
  llvm::raw_string_ostream out(text);
  verilog::writeTestbench(design, verilog::simulatedRows(design), out);
  return text;
}

Outcome runInIcarus(const std::string &verilog, const std::string &generation) {
  const Workspace work;
  const Outcome compiled = work.run(
      {"iverilog", "-g" + generation, "-o", work.path("sim"), work.write("all.v", verilog)});
  INFO(compiled.err << verilog.substr(0, 4000));
  REQUIRE(compiled.status == 0);
  REQUIRE(compiled.err.empty());
  return work.run({"vvp", "-n", work.path("sim")});
}

void checkInIcarus(ArrayRef<Design> designs, const verilog::LowerOptions &options) {
  std::string text;
  for (const Design &design : designs) {
    // The first bench to finish must not stop the others.
    std::string bench = testbenchOf(design);
    bench.erase(bench.find("$finish;"), strlen("$finish;"));
    text += verilogOf(design, options) + bench;
  }
  for (const char *generation : {"2005", "2012"}) {
    const Outcome run = runInIcarus(text, generation);
    INFO(generation << ": " << StringRef(run.out).take_back(600).str());
    REQUIRE(StringRef(run.out).count("PASSED") == designs.size());
  }
}

} // namespace gatec::test
