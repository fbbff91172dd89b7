#include "tests/frontend/kicad/Sketch.h"

#include <catch2/catch.hpp>

#include <random>

namespace gatec::test {

static std::string recoveredTable(const std::string &statements) {
  return SketchedProject(statements).table();
}

static std::string cmosInverter(StringRef in, StringRef out) {
  return formatv("Q? NMOS D={1} G={0} S=GND; Q? PMOS D={1} G={0} S=VCC;", in, out);
}

static std::string cmosNand(StringRef a, StringRef b, StringRef out) {
  return formatv("Q? PMOS D={2} G={0} S=VCC; Q? PMOS D={2} G={1} S=VCC;"
                 "Q? NMOS D={2} G={0} S={2}_mid; Q? NMOS D={2}_mid G={1} S=GND;",
                 a, b, out);
}

static std::string transmissionGate(StringRef a, StringRef b, StringRef on, StringRef off) {
  return formatv("Q? NMOS D={0} G={2} S={1}; Q? PMOS D={0} G={3} S={1};", a, b, on, off);
}

/// A random series-parallel network and its dual.
class RandomStage {
public:
  explicit RandomStage(unsigned seed) : random(seed) { conducts = grow(3, "y", "GND", "y", "VCC"); }

  std::string text = "J1 Conn 1=a 2=b 3=c 4=d 5=y; U1 4002 2=a 3=b 4=c 5=d;";
  /// The truth table of the pull-down.
  unsigned conducts = 0;

private:
  unsigned grow(unsigned depth, const std::string &n1, const std::string &n2, const std::string &p1,
                const std::string &p2) {
    if (depth == 0 || random() % 4 == 0) {
      const unsigned input = random() % 4;
      text += formatv("Q? NMOS D={0} S={1} G={4}; Q? PMOS D={2} S={3} G={4};", n1, n2, p1, p2,
                      char('a' + input));
      return std::array{0xFF00, 0xF0F0, 0xCCCC, 0xAAAA}[input];
    }
    const std::string middle = "m" + std::to_string(++nets);
    if (random() % 2) {
      const unsigned first = grow(depth - 1, n1, middle, p1, p2);
      return first & grow(depth - 1, middle, n2, p1, p2);
    }
    const unsigned first = grow(depth - 1, n1, n2, p1, middle);
    return first | grow(depth - 1, n1, n2, middle, p2);
  }

  std::mt19937 random;
  unsigned nets = 0;
};

TEST_CASE("Static CMOS of any shape becomes plain gates", "[kicad]") {
  for (unsigned seed = 0; seed < 60; ++seed) {
    const RandomStage stage(seed);
    INFO(stage.text);
    const SketchedProject project(stage.text);
    std::string expected;
    for (unsigned row = 0; row < 16; ++row)
      expected += stage.conducts >> row & 1 ? " 0" : " 1";
    REQUIRE(" " + project.table() == expected);

    const Design design = loadDesign(project.source());
    const Module &top = design.top();
    std::vector<Value> cone{top.ports.back().value};
    for (size_t next = 0; next < cone.size(); ++next) {
      REQUIRE(!isFourValued(top[cone[next]].op));
      llvm::append_range(cone, top[cone[next]].operands);
    }
  }
}

TEST_CASE("A bridge conducts both ways", "[kicad]") {
  // The paths are ac, bd, aed and bec.
  Bench bench(SketchedProject("J1 Conn 1=a 2=b 3=c 4=d 5=e 6=y; R1 R/10k 1=y 2=VCC;"
                              "Q1 NMOS D=y G=a S=l; Q2 NMOS D=y G=b S=r; Q3 NMOS D=l G=c S=GND;"
                              "Q4 NMOS D=r G=d S=GND; Q5 NMOS D=l G=e S=r"));
  CHECK(bench("a=1 d=1") == "1");
  CHECK(bench("e=1") == "0");
  CHECK(bench("a=0 d=0 b=1 c=1") == "0");
  CHECK(bench("e=0") == "1");
}

TEST_CASE("Stages that are not complementary float or fight", "[kicad]") {
  CHECK(recoveredTable("J1 Conn 1=a 2=b 3=y; Q1 NMOS D=y G=a S=GND; Q2 PMOS D=y G=b S=VCC") ==
        "1 x E 0");
  CHECK(recoveredTable("J1 Conn 1=a 2=en 3=y;" + cmosInverter("en", "off") +
                       "Q1 PMOS D=p G=a S=VCC; Q2 PMOS D=y G=off S=p; Q3 NMOS D=y G=en S=n;"
                       "Q4 NMOS D=n G=a S=GND") == "x 1 x 0");
}

TEST_CASE("Transmission gates make a multiplexer", "[kicad]") {
  CHECK(recoveredTable("J1 Conn 1=a_in 2=b_in 3=s 4=out;" + cmosInverter("s", "ns") +
                       transmissionGate("a_in", "out", "ns", "s") +
                       transmissionGate("b_in", "out", "s", "ns")) == "0 0 0 1 1 0 1 1");
}

TEST_CASE("A wide bus of pass transistors is solved", "[kicad]") {
  std::string text = "J1 Conn 1=y; R1 R/10k 1=y 2=GND;";
  for (int index = 0; index < 64; ++index)
    text += formatv("J? Conn 1=d{0} 2=e{0}; Q? NMOS D=y G=e{0} S=o{0};", index).str() +
            cmosInverter(formatv("d{0}", index).str(), formatv("o{0}", index).str());
  Bench bench(SketchedProject(text).add("parts.toml", "format = 1\noutputs.y = 'y'"));
  CHECK(bench("") == "0");
  CHECK(bench("e40=1") == "1");
  CHECK(bench("e41=1 d41=1") == "E");
}

TEST_CASE("A Schmitt trigger is an inverter", "[kicad]") {
  CHECK(recoveredTable(
            "J1 Conn 1=a 2=y; Q1 PMOS D=p G=a S=VCC; Q2 PMOS D=y G=a S=p; Q3 PMOS D=GND G=y S=p;"
            "Q4 NMOS D=y G=a S=n; Q5 NMOS D=n G=a S=GND; Q6 NMOS D=VCC G=y S=n") == "1 0");
}

TEST_CASE("Resistor loads, bipolar transistors and diodes", "[kicad]") {
  const std::string pins = "J1 Conn 1=a 2=b 3=y;";
  const std::string load = pins + "R1 R/4k7 1=y 2=VCC;";
  const std::string sink = pins + "R1 R/4k7 1=y 2=GND;";
  const std::string bases = "R2 R/10k 1=a 2=p; R3 R/10k 1=b 2=q;";
  SECTION("NMOS and PMOS") {
    CHECK(recoveredTable(load + "Q1 FET/2N7000 D=y G=a S=m; Q2 FET/2N7000 D=m G=b S=GND") ==
          "1 1 1 0");
    CHECK(recoveredTable(sink + "Q1 FET/XY1 D=y G=a S=m; Q2 FET/XY1 D=m G=b S=VCC") == "1 0 0 0");
  }
  SECTION("RTL") {
    CHECK(recoveredTable(load + bases + "Q1 NPN C=y B=p E=GND; Q2 NPN C=y B=q E=GND") == "1 0 0 0");
    CHECK(recoveredTable(sink + bases + "Q1 NPN C=VCC B=p E=m; Q2 NPN C=m B=q E=y") == "0 0 0 1");
    CHECK(recoveredTable(sink + bases + "Q1 PNP C=y B=p E=VCC; Q2 PNP C=y B=q E=VCC") == "1 1 1 0");
    CHECK(recoveredTable(load + bases + "Q1 NPN C=y B=p E=b; Q2 NPN C=y B=q E=a; J2 Conn 1=GND") ==
          "1 0 0 1");
  }
  SECTION("Push-pull") {
    CHECK(recoveredTable(
              pins +
              "R2 R/10k 1=a 2=p; R3 R/10k 1=a 2=q; Q1 PNP C=y B=p E=VCC; Q2 NPN C=y B=q E=GND") ==
          "1 0");
  }
  SECTION("A base sums its resistors, and feeds nothing back to an open switch") {
    const std::string sum =
        "R2 R/10k 1=a 2=p; R3 R/10k 1=b 2=p; R4 R/4k7 1=p 2=GND; Q1 NPN C=y B=p E=GND;";
    CHECK(recoveredTable(load + sum) == "1 0 0 0");
    CHECK(recoveredTable(
              "R1 R/1k 1=y 2=VCC; SW1 SW_SPST 1=VCC 2=a; SW2 SW_SPST 1=VCC 2=b; J1 Conn 1=y 2=z;"
              "R5 R/10k 1=b 2=r; Q2 NPN C=z B=r E=GND; R6 R/1k 1=z 2=VCC;" +
              sum) == "11 00 01 00");
  }
  SECTION("DTL and TTL") {
    CHECK(recoveredTable(load + "D1 D K=a A=p; D2 D K=b A=p; R2 R/4k7 1=p 2=VCC; D3 D A=p K=q;"
                                "R3 R/2k2 1=q 2=GND; Q1 NPN C=y B=q E=GND") == "1 1 1 0");
    CHECK(recoveredTable(load + "R2 R/4k 1=p 2=VCC; Q1 NPN C=q B=p E=a; Q2 NPN C=y B=q E=GND") ==
          "1 0");
  }
  SECTION("A diode matrix") {
    CHECK(recoveredTable(load + "D1 D K=a A=y; D2 D K=b A=y") == "0 0 0 1");
    CHECK(recoveredTable(
              "J1 Conn 1=a 2=b 3=c 4=y; D1 D K=a A=row; D2 D K=b A=row; R1 R/1k 1=row 2=VCC;"
              "D3 D A=row K=y; D4 D A=c K=y; R2 R/47k 1=y 2=GND") == "0 1 0 1 0 1 1 1");
  }
}

TEST_CASE("A latch of gates powers up defined, and survives a race", "[kicad]") {
  const std::string chip = "U1 74HC00 1=ns 2=r 3=q 4=nr 5=q 6=r;";
  for (const std::string &gates : {cmosNand("ns", "r", "q") + cmosNand("nr", "q", "r"), chip}) {
    Bench bench(SketchedProject("J1 Conn 1=ns 2=nr 3=q 4=r;" + gates));
    const std::string first = bench("ns=1 nr=1");
    CHECK((first == "01" || first == "10"));
    CHECK(bench("ns=0") == "10");
    CHECK(bench("ns=1") == "10");
    CHECK(bench("nr=0") == "01");
    CHECK(bench("nr=1") == "01");
    CHECK(bench("ns=0 nr=0") == "11");
    const std::string last = bench("ns=1 nr=1");
    CHECK((last == "01" || last == "10"));
  }
}

TEST_CASE("Flip-flops of transistors take their input on the rising edge", "[kicad]") {
  auto latch = [](const std::string &in, const std::string &out, StringRef open, StringRef shut) {
    return transmissionGate(in, out + "_n", open, shut) + cmosInverter(out + "_n", out) +
           cmosInverter(out, out + "_b") + transmissionGate(out + "_b", out + "_n", shut, open);
  };
  const std::string passGates = cmosInverter("c", "nc") + cmosInverter("d", "nd") +
                                cmosInverter("s", "q") + latch("nd", "m", "nc", "c") +
                                latch("m", "s", "c", "nc");
  auto gated = [](const std::string &in, const std::string &out, StringRef open) {
    return cmosNand(in, open, out + "_s") + cmosNand(out + "_s", open, out + "_r") +
           cmosNand(out + "_s", out + "_n", out) + cmosNand(out + "_r", out, out + "_n");
  };
  const std::string nands = cmosInverter("c", "nc") + gated("d", "m", "nc") + gated("m", "q", "c");
  for (const std::string &gates : {passGates, nands}) {
    Bench bench(SketchedProject("J1 Conn 1=c 2=d 3=q;" + gates));
    std::string held = bench("c=0 d=0");
    REQUIRE((held == "0" || held == "1"));
    std::mt19937 random(3);
    for (unsigned step = 0; step < 40; ++step) {
      const std::string next = std::to_string(random() % 2);
      REQUIRE(bench("d=" + next) == held);
      held = next;
      REQUIRE(bench("c=1") == held);
      REQUIRE(bench(random() % 2 ? "d=1" : "d=0") == held);
      REQUIRE(bench("c=0") == held);
    }
  }
}

TEST_CASE("A pass transistor overwrites two inverters that hold each other", "[kicad]") {
  Bench bench(SketchedProject("J1 Conn 1=d 2=write 3=q; Q1 NMOS D=nd G=write S=nq;" +
                              cmosInverter("d", "nd") + cmosInverter("nq", "q") +
                              cmosInverter("q", "nq")));
  CHECK(bench("d=1 write=1") == "1");
  CHECK(bench("write=0") == "1");
  CHECK(bench("d=0") == "1");
  CHECK(bench("write=1") == "0");
}

} // namespace gatec::test
