#include "frontend/logisim/Layout.h"
#include "tests/frontend/logisim/Rows.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/IntEqClasses.h>

#include <random>

namespace gatec::test {

TEST_CASE("Wires join where one ends on another, and not where they cross", "[logisim]") {
  Sketch sketch;
  sketch.input({0, 50}, "i0").wire({{0, 50}, {40, 50}, {100, 50}});
  sketch.output({20, 90}, "o0").wire({{20, 90}, {20, 50}});
  sketch.output({40, 90}, "o1").wire({{40, 90}, {40, 10}});
  sketch.output({60, 50}, "o2");
  sketch.output({150, 50}, "o3").wire({{80, 50}, {150, 50}});
  checkRows(sketch.source(), {"1 | 1 x 1 1"});
}

TEST_CASE("Random wires join as a walk along the grid says", "[logisim]") {
  constexpr int kSide = 8;
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    logisim::Project project{.circuits = {{"main"}}};
    std::vector<logisim::Wire> &wires = project.circuits[0].wires;
    // At most one wire a line, so that the repair has no seams to remove.
    for (int line = 0; line < kSide; ++line) {
      auto pick = [&] { return static_cast<int>(random() % kSide); };
      const int left = pick();
      const int top = pick();
      wires.push_back({{left, line}, {left + 1 + pick() / 2, line}});
      wires.push_back({{line, top}, {line, top + 1 + pick() / 2}});
    }
    auto holds = [](const logisim::Wire &wire, Point point) {
      return wire.from.x <= point.x && point.x <= wire.to.x && wire.from.y <= point.y &&
             point.y <= wire.to.y;
    };
    llvm::IntEqClasses wanted(wires.size());
    for (unsigned a = 0; a < wires.size(); ++a)
      for (unsigned b = 0; b < wires.size(); ++b)
        if (holds(wires[a], wires[b].from) || holds(wires[a], wires[b].to))
          wanted.join(a, b);
    wanted.compress();
    std::vector<unsigned> bundles;
    for (unsigned wire = 0; wire < wires.size(); ++wire)
      bundles.push_back(wanted[wire]);
    const FileSource files;
    logisim::Libraries libraries(files);
    REQUIRE(layOut({&project, project.circuits.data()}, libraries).wireBundles == bundles);
  }
}

TEST_CASE("Drivers and pulls meet through tunnels and splitters", "[logisim]") {
  Sketch sketch;
  sketch.part("Pin", {0, 0}, "label=i0;width=3").part("Tunnel", {0, 0}, "label=bus ;width=3");
  sketch.part("Tunnel", {100, 100}, "label=bus;width=3").output({100, 100}, "o0", 3);
  sketch.part("Splitter", {100, 100}, "incoming=3;bit1=1;bit2=0");
  sketch.part("Pin", {120, 80}, "label=i1;width=2").part("Pull Resistor", {120, 90}, "pull=1");
  checkRows(sketch.source(), {"xxx 10 | 110", "001 11 | E01", "xxx xx | x1x"});
}

TEST_CASE("Evolution erases a tunnel's label if a later part has that name", "[logisim]") {
  for (const auto &[release, row] : {std::pair("2.7.1", "1 | 1"), {"4.1.0", "1 | x"}}) {
    Sketch sketch(release);
    sketch.input({0, 0}, "i0").part("Tunnel", {0, 0}, "label=led");
    sketch.output({0, 50}, "o0").part("Tunnel", {0, 50}, "label=led").part("LED", {90, 90});
    checkRows(sketch.source(), {row});
  }
}

/// A circuit "inner" whose one input is wired to its one output.
static Sketch passThrough(StringRef release, StringRef look, StringRef pin = "tristate=false") {
  Sketch sketch(release, "inner");
  sketch.raw(look).part("Pin", {10, 10}, ("label=carry;" + pin).str()).output({90, 10}, "sum");
  sketch.wire({{10, 10}, {90, 10}}).circuit("outer").use("inner", {500, 500});
  return sketch.output({500, 500}, "o0");
}

TEST_CASE("A subcircuit's ports lie where its appearance puts them", "[logisim]") {
  auto check = [](StringRef release, StringRef look, Point input) {
    INFO(look.str());
    checkRows(passThrough(release, look).input(input, "i0").source(), {"1 | 1"});
  };
  check("2.7.1", "", {470, 500});
  check("3.8.0", R"(<a name="appearance" val="logisim_evolution"/>)", {390, 500});
  check("2.15.0",
        R"(<a name="circuitnamedbox" val="true"/><a name="circuitnamedboxfixedsize" val="true"/>)",
        {280, 500});
  check("4.0.4-HC", "", {400, 500});
  check("3.8.0", R"(<a name="appearance" val="custom"/><appear>
    <circ-port dir="in" pin="10,10" x="20" y="70"/><circ-port dir="out" pin="90,10" x="60" y="50"/>
    <circ-anchor facing="north" x="60" y="50"/></appear>)",
        {460, 520});
}

TEST_CASE("What an unwired or floating subcircuit input reads depends on the release",
          "[logisim]") {
  auto floating = [](StringRef release) {
    return passThrough(release, "").wire({{470, 500}, {450, 500}});
  };
  checkRows(passThrough("2.7.1", "").source(), {"| x"});
  checkRows(passThrough("2.7.1", "", "pull=up").source(), {"| 1"});
  checkRows(passThrough("4.1.0", "").source(), {"| 0"});
  checkRows(floating("4.1.0").source(), {"| x"});
  const Sketch older = floating("3.8.0");
  DesignSource source = older.source();
  checkRows(source, {"| 0"});
  source.evolution = "4.1.0";
  checkRows(source, {"| x"});
}

TEST_CASE("Ports are pins, then other parts of the top, then the clock", "[logisim]") {
  Sketch sketch("2.7.1", "inner");
  sketch.part("Clock", {100, 100}).part("TTY", {100, 100}).part("Button", {300, 300});
  sketch.circuit("outer").use("inner", {200, 200}).part("Button", {0, 0}, "label=go");
  sketch.part("LED", {0, 0}).input({50, 90}, "clk").output({50, 90}, "").input({90, 10}, "go");
  std::vector<std::string> ports;
  const Design design = loadDesign(sketch.source());
  for (const Port &port : design.top().ports)
    ports.push_back(port.name + ":" + port.kind);
  CHECK(ports == std::vector<std::string>{"go:pin", "clk:pin", "out:pin", "go_2:button", "led:led",
                                          "tty:tty", "clk_2:clock"});
}

} // namespace gatec::test
