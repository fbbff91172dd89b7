#include "driver/Check.h"
#include "tests/support/Sketch.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>
#include <llvm/Support/JSON.h>

#include <random>

namespace gatec::test {

/// "code@x,y" for each finding.
static std::string findingsIn(const Sketch &sketch, const CheckOptions &options = {}) {
  std::string found;
  for (const Diagnostic &finding : checkDesign(sketch.source(), options))
    found += formatv("{0}{1}@{2},{3}", found.empty() ? "" : " ", finding.code,
                     finding.place.point->x, finding.place.point->y);
  return found;
}

/// A gate whose inputs are at (150,80) and (150,120), with a pin on the first and on its output.
static Sketch halfWiredGate() {
  Sketch sketch;
  sketch.part("AND Gate", {200, 100}).input({150, 80}, "a").output({200, 100}, "y");
  return sketch;
}

TEST_CASE("check tells a near miss from an input that nothing drives", "[check]") {
  CHECK(findingsIn(halfWiredGate().input({50, 120}, "b").wire({{50, 120}, {150, 120}})).empty());
  CHECK(findingsIn(halfWiredGate().input({50, 120}, "b").wire({{50, 120}, {140, 120}})) ==
        "near-miss@140,120");
  CHECK(findingsIn(halfWiredGate().input({50, 120}, "b").wire({{60, 120}, {150, 120}})) ==
        "near-miss@60,120");
  CHECK(findingsIn(halfWiredGate().wire({{60, 120}, {150, 120}})) == "floating-input@150,120");
  CHECK(findingsIn(halfWiredGate()) == "floating-input@200,100");
  CHECK(findingsIn(halfWiredGate().part("Pull Resistor", {150, 120})).empty());
}

TEST_CASE("check lets be the inputs that have a default", "[check]") {
  Sketch adder;
  adder.part("Adder", {200, 100}).input({160, 90}, "a", 8).output({200, 100}, "sum", 8);
  CHECK(findingsIn(adder) == "floating-input@160,110");
  CHECK(findingsIn(adder.input({160, 110}, "b", 8).part("Adder", {400, 100})).empty());

  Sketch chip("4.1.0");
  chip.part("7400", {100, 100}).input({110, 130}, "a").output({150, 130}, "y");
  CHECK(findingsIn(chip) == "floating-input@130,130");
  CHECK(findingsIn(chip.input({130, 130}, "b")).empty());
}

TEST_CASE("check follows inputs into subcircuits, and reports each sheet once", "[check]") {
  Sketch sketch("2.7.1", "inner");
  sketch.part("NOT Gate", {80, 50})
      .input({50, 50}, "a")
      .output({80, 50}, "y")
      .output({80, 90}, "y");
  sketch.circuit("main").use("inner", {200, 100}).output({200, 100}, "p").output({200, 110}, "q");
  sketch.use("inner", {200, 200});
  CHECK(findingsIn(sketch) == "floating-input@80,90 duplicate-label@80,90 floating-input@170,100");
}

TEST_CASE("check lets be what people draw on purpose", "[check]") {
  CHECK(findingsIn(Sketch().input({50, 50}, "d").output({50, 50}, "d")).empty());
  CHECK(findingsIn(Sketch().input({50, 50}, "a").part("Tunnel", {50, 50}, "label=spare")).empty());
  Sketch strobed;
  strobed.part("AND Gate", {280, 120}, "inputs=2").input({230, 100}, "select");
  strobed.input({230, 140}, "write").input({270, 100}, "d").output({300, 100}, "q");
  CHECK(findingsIn(strobed.part("Register", {300, 100}, "width=1")).empty());
  Sketch latch;
  latch.part("Multiplexer", {200, 100}).input({170, 110}, "d").input({180, 120}, "open");
  latch.output({200, 100}, "q").wire({{200, 100}, {200, 60}, {170, 60}, {170, 90}});
  CHECK(findingsIn(latch).empty());
  CHECK(findingsIn(latch, {.gateLatches = true}) == "gate-latch@200,100");
}

TEST_CASE("check looks past an empty main circuit", "[check]") {
  CHECK(findingsIn(Sketch("2.7.1", "lab").output({50, 50}, "y").circuit("main")) ==
        "floating-input@50,50");
}

TEST_CASE("check names the bits of a bus that float", "[check]") {
  Sketch sketch;
  sketch.part("Splitter", {100, 100}, "incoming=4;fanout=4")
      .output({100, 100}, "y", 4)
      .input({120, 60}, "a");
  CHECK_THAT(checkDesign(sketch.source()).at(0).message,
             Catch::StartsWith("nothing drives bits 1 to 3 of the Pin"));
}

TEST_CASE("check reports every width mismatch", "[check]") {
  Sketch sketch;
  sketch.input({50, 50}, "a", 4)
      .output({50, 50}, "y", 8)
      .input({50, 90}, "b")
      .output({50, 90}, "z", 2);
  CHECK(findingsIn(sketch) == "width-mismatch@50,50 width-mismatch@50,90");
}

TEST_CASE("check finds misnamed tunnels", "[check]") {
  auto joined = [](StringRef from, StringRef to) {
    Sketch sketch;
    sketch.input({50, 50}, "a").part("Tunnel", {50, 50}, ("label=" + from).str());
    return findingsIn(sketch.output({50, 90}, "y").part("Tunnel", {50, 90}, ("label=" + to).str()));
  };
  CHECK(joined("carry", "carry").empty());
  for (const char *slip : {"Carry In", "carryin", "cary_in", "carry_im", "carry_ni"})
    CHECK(joined("carry_in", slip) == "tunnel-name@50,90");
  CHECK(joined("data1", "data2") == "lone-tunnel@50,50 lone-tunnel@50,90");
}

TEST_CASE("check finds a tunnel whose label Logisim-evolution erases", "[check]") {
  Sketch sketch("3.8.0", "PC");
  sketch.circuit("main").part("Tunnel", {50, 50}, "label=pc").use("PC", {400, 400});
  CHECK(findingsIn(sketch) == "erased-label@50,50");
}

TEST_CASE("check finds a wide XOR that is left at exactly one", "[check]") {
  auto xorWith = [](StringRef settings, bool third) {
    Sketch sketch;
    sketch.part("XOR Gate", {200, 100}, settings)
        .output({200, 100}, "y")
        .input({140, 80}, "a")
        .input({140, 120}, "b");
    return findingsIn(third ? sketch.input({140, 100}, "c") : sketch);
  };
  CHECK(xorWith("", true) == "exactly-one-xor@200,100");
  CHECK(xorWith("xor=odd", true).empty());
  CHECK(xorWith("", false).empty());
}

TEST_CASE("check tells outputs in contention from a shared bus", "[check]") {
  auto shared = [](StringRef lower, bool oneEnable) {
    Sketch sketch;
    sketch.part("Controlled Buffer", {100, 50}).input({80, 50}, "a").input({90, 60}, "e");
    sketch.part(lower, {100, 100})
        .input({80, 100}, "b")
        .wire({{100, 50}, {100, 100}})
        .output({100, 100}, "y");
    if (oneEnable)
      sketch.wire({{90, 60}, {90, 110}});
    else
      sketch.input({90, 110}, "f");
    return findingsIn(sketch);
  };
  CHECK(shared("Controlled Buffer", false).empty());
  CHECK(shared("Controlled Buffer", true) == "contention@100,100");
  CHECK(shared("Buffer", false) == "contention@100,100");
  CHECK(findingsIn(Sketch().input({50, 50}, "a").input({50, 90}, "b").wire({{50, 50}, {50, 90}})) ==
        "contention@50,90");
}

TEST_CASE("check tells feedback from latches and from buses that feed themselves", "[check]") {
  Sketch ring;
  ring.part("NOT Gate", {100, 50}).wire({{100, 50}, {100, 90}, {70, 90}, {70, 50}});
  CHECK(findingsIn(ring) == "feedback-loop@100,50");

  Sketch latch;
  for (const int y : {100, 200}) {
    latch.part("NOR Gate", {200, y}).input({140, y - 20}, std::to_string(y));
    latch.part("Tunnel", {200, y}, "label=" + std::to_string(y))
        .part("Tunnel", {140, y + 20}, "label=" + std::to_string(300 - y));
  }
  CHECK(findingsIn(latch).empty());
  CHECK(findingsIn(latch, {.gateLatches = true}) == "gate-latch@200,100");

  // The inverter's low output feeds its high input.
  Sketch chain;
  chain.part("NOT Gate", {100, 100}, "width=2")
      .part("Splitter", {100, 100})
      .part("Splitter", {70, 100}, "facing=west;appear=right");
  chain.input({50, 80}, "a")
      .part("Tunnel", {120, 80}, "label=t")
      .part("Tunnel", {50, 90}, "label=t")
      .output({120, 90}, "y");
  CHECK(findingsIn(chain).empty());
}

TEST_CASE("check finds logic in a clock path, but not an inverter", "[check]") {
  Sketch sketch;
  sketch.part("Register", {220, 80}, "width=1").input({190, 80}, "d").output({220, 80}, "q");
  Sketch gated = sketch;
  gated.part("AND Gate", {200, 100})
      .part("Clock", {150, 110}, "highDuration=3")
      .input({150, 120}, "enable");
  CHECK(findingsIn(gated) == "gated-clock@200,100");
  CHECK(findingsIn(gated, {.ignored = {"gated-clock"}}).empty());
  CHECK(findingsIn(sketch.part("NOT Gate", {200, 100}).part("Clock", {170, 100}, "highDuration=3"))
            .empty());
}

TEST_CASE("check is quiet on random correct drawings, and finds the one wire cut short",
          "[check]") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 50; ++trial) {
    const int gates = 1 + random() % 12, cut = trial % 2 ? random() % gates : -1;
    Sketch sketch;
    sketch.input({100, 50}, "a");
    for (int gate = 0; gate < gates; ++gate) {
      const int x = 100 + 100 * gate, y = 50 + 20 * gate;
      sketch.part(random() % 2 ? "AND Gate" : "OR Gate", {x + 100, y + 20}, "inputs=2");
      sketch.wire({{x, y}, {x + (gate == cut ? 40 : 50), y}}).input({x + 50, y + 40}, "");
    }
    sketch.output({100 + 100 * gates, 50 + 20 * gates}, "y");
    CHECK(findingsIn(sketch) ==
          (cut < 0 ? "" : formatv("near-miss@{0},{1}", 140 + 100 * cut, 50 + 20 * cut).str()));
  }
}

TEST_CASE("The check command's exit status and JSON", "[check]") {
  const Workspace folder;
  auto check = [&](const Sketch &sketch) {
    return folder.gatec({"check", "--json", folder.write("a.circ", sketch.text())});
  };
  CHECK(check(halfWiredGate().input({150, 120}, "b")).status == 0);
  CHECK(check(Sketch().part("Flux Capacitor", {})).status == 2);
  const Outcome faulty = check(halfWiredGate());
  CHECK(faulty.status == 1);
  llvm::json::Value json = llvm::cantFail(llvm::json::parse(faulty.out));
  const llvm::json::Object &finding =
      *json.getAsObject()->getArray("findings")->front().getAsObject();
  CHECK(finding.getString("code")->str() == "floating-input");
  CHECK(*finding.getInteger("x") == 200);
}

} // namespace gatec::test
