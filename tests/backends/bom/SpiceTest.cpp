#include "tests/backends/bom/Designs.h"
#include "tests/support/Workspace.h"

#include <llvm/ADT/StringExtras.h>

#include <catch2/catch.hpp>

namespace gatec::test::building {
namespace {

/// A circuit that gatec has built, with a source on each input, in ngspice.
class SpiceBench {
public:
  SpiceBench(const Workspace &work, std::vector<std::string> arguments) : work(work) {
    arguments.insert(arguments.begin(), {"bom", "--spice", work.path("circuit.sp")});
    REQUIRE(work.gatec(arguments).status == 0);
  }

  /// Each row has a digit for each input, and lasts `microseconds`, of which edges take a tenth.
  /// Returns a digit for each output at the end of each row, or "?" for a level between the two.
  std::vector<std::string> run(ArrayRef<std::string> rows, unsigned outputs,
                               double microseconds) const {
    const std::string circuit = work.read("circuit.sp");
    std::string deck = circuit + "Vsupply supply 0 5\nXcircuit";
    for (size_t pin = 0; pin < rows.front().size() + outputs; ++pin)
      deck += formatv(" pin{0}", pin);
    deck +=
        formatv(" supply 0 {0}\n", StringRef(circuit).split(".subckt ").second.split(' ').first);
    for (size_t pin = 0; pin < rows.front().size(); ++pin) {
      deck += formatv("Vpin{0} pin{0} 0 pwl(", pin);
      for (size_t row = 0; row < rows.size(); ++row)
        deck += formatv("\n+ {0:f3}u {2} {1:f3}u {2}", (row + 0.1) * microseconds,
                        (row + 1) * microseconds, rows[row][pin] == '1' ? 5 : 0);
      deck += ")\n";
    }
    // With steps much longer than a gate's delay, the solver can jump to a latch's other state.
    deck += formatv(".tran {0:f3}u {1:f3}u\n", std::min(microseconds / 20, 0.04),
                    rows.size() * microseconds);
    for (size_t row = 0; row < rows.size(); ++row)
      for (unsigned output = 0; output < outputs; ++output)
        deck += formatv(".meas tran level_{0}_{1} find v(pin{2}) at={3:f3}u\n", row, output,
                        rows.front().size() + output, (row + 0.95) * microseconds);
    deck += ".control\nset num_threads=1\n.endc\n.end\n";
    return levelsIn(work.run({"ngspice", "-b", work.write("bench.sp", deck)}).out, outputs);
  }

private:
  static std::vector<std::string> levelsIn(StringRef log, unsigned outputs) {
    std::vector<std::string> rows;
    for (StringRef line : llvm::split(log, '\n')) {
      double volts = 0;
      if (!line.startswith("level_") || line.split('=').second.trim().getAsDouble(volts))
        continue;
      if (rows.empty() || rows.back().size() == outputs)
        rows.emplace_back();
      rows.back() += volts < 0.5 ? '0' : volts > 3 ? '1' : '?';
    }
    return rows;
  }

  const Workspace &work;
};

TEST_CASE("the sample gives its truth table in ngspice", "[spice]") {
  const Workspace work;
  const std::string sample = sourcePath("samples/rpls/rpls.circ");
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;
  const std::string table = work.gatec({"table", sample, "--format", "csv"}).out;
  for (StringRef line : llvm::split(StringRef(table).split('\n').second.trim(), '\n')) {
    std::string digits = line.str();
    llvm::erase_value(digits, ',');
    inputs.push_back(digits.substr(0, 4));
    outputs.push_back(digits.substr(4));
  }
  REQUIRE(inputs.size() == 16);
  CHECK(SpiceBench(work, {sample}).run(inputs, outputs.front().size(), 1) == outputs);
}

TEST_CASE("a four-bit counter counts in ngspice", "[spice]") {
  const auto [family, microseconds] =
      GENERATE(table<const char *, double>({{"cmos", 0.2}, {"nmos", 4}, {"rtl", 4}}));
  CAPTURE(family, microseconds);
  std::vector<std::string> inputs{"10", "00"};
  std::vector<std::string> outputs{"0000", "0000"};
  for (unsigned count = 1; count <= 17; ++count) {
    std::string lowestFirst;
    for (unsigned bit = 0; bit < 4; ++bit)
      lowestFirst += count >> bit & 1 ? '1' : '0';
    inputs.insert(inputs.end(), {"01", "00"});
    outputs.insert(outputs.end(), 2, lowestFirst);
  }
  const Workspace work;
  const SpiceBench bench(work, {work.write("counter.ir", kCounter), "--family", family});
  CHECK(bench.run(inputs, 4, microseconds) == outputs);
}

TEST_CASE("SPICE ports may be rails, inputs or each other, under any name", "[spice]") {
  const Workspace work;
  const SpiceBench bench(work, {work.write("awkward.blif", kAwkwardPorts)});
  CHECK(bench.run({"1100", "0101"}, 5, 1) == std::vector<std::string>{"11000", "01011"});
  const SpiceBench cases(
      work, {work.write("cases.blif", ".inputs a A\n.outputs y\n.names a A y\n10 1\n.end\n")});
  CHECK(cases.run({"10", "01", "11"}, 1, 1) == std::vector<std::string>{"1", "0", "0"});
}

} // namespace
} // namespace gatec::test::building
