#include "tests/samples/Script.h"

#include "backends/Identifiers.h"
#include "driver/Load.h"
#include "tests/backends/verilog/Icarus.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/StringExtras.h>

namespace gatec::test {

std::string samplePath(StringRef game) {
  return sourcePath(formatv("samples/{0}/{0}.circ", game).str());
}

Game::Game(StringRef game, StringRef top)
    : path(samplePath(game)), design(loadDesign({path, top.str()})), simulator(design) {}

unsigned Game::port(StringRef name) const {
  for (unsigned number = 0; number < design.top().ports.size(); ++number)
    if (design.top().ports[number].name == name)
      return number;
  throw std::invalid_argument("no port is called " + name.str());
}

uint64_t Game::get(StringRef name) const {
  const Word word = simulator.get(port(name));
  if (word.undefined)
    FAIL(name.str() << " is undefined");
  return word.value;
}

void Game::run(uint64_t cycles) {
  if (!simulator.settle() || !simulator.tick(2 * cycles))
    FAIL("the game oscillates");
}

void Script::set(StringRef name, uint64_t value) {
  game.set(name, value);
  inputs[game.port(name)] = value;
}

void Script::run(uint64_t cycles) {
  game.run(cycles);
  steps.push_back({inputs, cycles});
  cyclesRun += cycles;
}

void Script::press(StringRef name, uint64_t value, uint64_t heldFor) {
  set(name, value);
  run(heldFor);
  set(name, 0);
  run(12);
}

void Script::expect(StringRef name, uint64_t value) {
  INFO(name.str() << " at step " << steps.size());
  REQUIRE(game.get(name) == value);
  steps.back().outputs[game.port(name)] = value;
}

void Script::checkCpp() const {
  const ArrayRef<ModulePort> ports = game.design.top().ports;
  std::string stimulus = "<tick>";
  for (const auto &input : inputs)
    stimulus += "," + ports[input.first].name;
  for (Step step : steps) {
    stimulus += "\n" + std::to_string(2 * step.cycles);
    for (const auto &input : inputs)
      stimulus += ",0x" + llvm::utohexstr(step.inputs[input.first]);
  }
  const Workspace work;
  const std::string source = work.path("game.cpp");
  const Outcome written =
      work.gatec({"cpp", game.path, "--top", game.design.top().name, "--main", "-o", source});
  INFO(written.err);
  REQUIRE(written.status == 0);
  REQUIRE(work.run({"c++", "-std=c++17", "-o", work.path("game"), source}).status == 0);
  const std::string table = work.run({work.path("game")}, stimulus).out;

  SmallVector<StringRef> lines;
  SmallVector<StringRef> header;
  StringRef(table).rtrim().split(lines, '\n');
  REQUIRE(lines.size() == steps.size() + 1);
  lines[0].split(header, ',');
  for (size_t row = 0; row < steps.size(); ++row) {
    SmallVector<StringRef> cells;
    lines[row + 1].split(cells, ',');
    for (const auto &[port, expected] : steps[row].outputs) {
      const StringRef cell = cells[llvm::find(header, ports[port].name) - header.begin()];
      if (uint64_t value = 0; cell.getAsInteger(2, value) || value != expected)
        FAIL("in C++, " << ports[port].name << " is " << cell.str() << " at step " << row + 1);
    }
  }
}

void Script::checkVerilog() const {
  const Module &top = game.design.top();
  const InterfaceNames names = interfaceNames(top);
  std::string bench = "module script;\nreg clock = 0;\n";
  std::vector<std::string> connections;
  for (unsigned number = 0; const Port &port : top.ports) {
    bench += formatv(port.isInput() ? "reg [{0}:0] p{1} = 0;\n" : "wire [{0}:0] p{1};\n",
                     port.width - 1, number);
    connections.push_back(
        formatv(port.isClock() ? ".{0}(clock)" : ".{0}(p{1})", names.ports[number], number));
    ++number;
  }
  bench += formatv("{0} game({1});\ninitial begin\n", names.module, llvm::join(connections, ", "));
  for (size_t row = 0; row < steps.size(); ++row) {
    for (const auto &[port, value] : steps[row].inputs)
      bench += formatv("p{0} = 'd{1}; ", port, value);
    bench += formatv("#1 repeat ({0}) begin clock = ~clock; #1; end\n", 2 * steps[row].cycles);
    for (const auto &[port, value] : steps[row].outputs)
      bench += formatv("if (p{0} !== 'd{1}) $display(\"{2} at step {3}\");\n", port, value,
                       names.ports[port], row + 1);
  }
  bench += "$display(\"done\");\nend\nendmodule\n";
  const Outcome outcome = runInIcarus(verilogOf(game.design) + bench);
  INFO(outcome.err);
  REQUIRE(outcome.out.substr(0, 200) == "done\n");
}

} // namespace gatec::test
