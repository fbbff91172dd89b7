#include "tests/frontend/logisim/Rows.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

namespace gatec::test {

static std::string circFile(StringRef library, StringRef body, StringRef release = "2.7.1") {
  return formatv(R"(<project source="{0}" version="1.0">
    <lib desc="#Wiring" name="0"/><lib desc="{1}" name="1"/>
    <circuit name="main">{2}</circuit></project>)",
                 release, library, body);
}

/// Uses "gate" from library 1, with its input 40 to the left and 20 down.
constexpr char kLibraryUser[] = R"x(<comp lib="1" loc="(100,100)" name="gate"/>
  <comp lib="0" loc="(60,120)" name="Pin"><a name="label" val="i0"/></comp>
  <comp lib="0" loc="(100,100)" name="Pin"><a name="label" val="o0"/><a name="output" val="true"/></comp>)x";

static std::string movedPortLibrary(StringRef part) {
  Sketch sketch("2.7.1", "gate");
  sketch.input({80, 100}, "a").part(part, {100, 100}, "size=20").output({100, 100}, "y");
  return sketch
      .raw(R"(<appear><circ-port pin="80,100" x="6" y="66" width="8" height="8"/>
        <circ-port pin="100,100" x="45" y="45" width="10" height="10"/>
        <circ-anchor facing="east" x="47" y="47" width="6" height="6"/></appear>)")
      .text();
}

TEST_CASE("A library on another computer is found beside the file, with its appearance",
          "[logisim]") {
  const Workspace work;
  work.write("gates.circ", movedPortLibrary("NOT Gate"));
  for (const StringRef library : {"file#gates.circ", "file#C:\\Users\\me\\gates.circ",
                                  "file#/home/me/lab/gates.circ", "file#../old/gates.circ"})
    checkRows({work.write("lab.circ", circFile(library, kLibraryUser))}, {"0 | 1", "1 | 0"});
}

TEST_CASE("A library can be substituted", "[logisim]") {
  const Workspace work;
  DesignSource source{work.write("lab.circ", circFile("file#gates.circ", kLibraryUser))};
  source.substitutions = {"gates.circ=" + work.write("mine.circ", movedPortLibrary("Buffer"))};
  checkRows(source, {"0 | 0", "1 | 1"});
}

TEST_CASE("A substitution must name a library that is loaded, at any depth", "[logisim]") {
  const Workspace work;
  const std::string mine = work.write("mine.circ", movedPortLibrary("Buffer"));
  work.write("middle.circ", circFile("file#gates.v2.circ", kLibraryUser));
  DesignSource source{work.write("lab.circ", circFile("file#middle.circ", ""))};
  auto load = [&](const std::string &substitution) {
    source.substitutions = {substitution};
    return loadDesign(source);
  };
  CHECK_NOTHROW(load("gates.v2.circ=" + mine));
  CHECK_NOTHROW(load("gates.v2=" + mine));
  CHECK_THROWS_WITH(load("gates=" + mine), Catch::Contains("loads no library \"gates\"") &&
                                               Catch::Contains("it loads middle.circ"));
  CHECK_THROWS_WITH(load("middle=" + work.path("gone.circ")), Catch::Contains("is missing"));
  source.path = work.write("not.txt", "a | y\n0 | 1\n1 | 0\n");
  CHECK_THROWS_WITH(load("middle=" + mine), Catch::Contains("only a Logisim file"));
}

TEST_CASE("What the chosen circuit does not use may be missing or unknown", "[logisim]") {
  const Workspace work;
  const std::string body = R"x(<comp lib="0" loc="(10,10)" name="Constant"/>
    <comp lib="0" loc="(10,10)" name="Pin"><a name="label" val="o0"/><a name="output" val="true"/></comp>
    </circuit><circuit name="other"><comp lib="1" loc="(10,10)" name="Thing"/>)x";
  for (const StringRef library : {"file#gone.circ", "jar#parts.jar#org.Parts", "#TCL"})
    checkRows({work.write("lab.circ", circFile(library, body))}, {"| 1"});
}

TEST_CASE("Cornell's ALU has the codes of the term that the file comes from", "[logisim]") {
  const Workspace work;
  const std::string body = R"x(<comp lib="1" loc="(100,100)" name="ALU"/>
    <comp lib="0" loc="(70,70)" name="Constant"><a name="width" val="32"/><a name="value" val="0x6"/></comp>
    <comp lib="0" loc="(70,130)" name="Constant"><a name="width" val="32"/><a name="value" val="0x3"/></comp>
    <comp lib="0" loc="(90,140)" name="Constant"><a name="width" val="4"/></comp>
    <comp lib="0" loc="(130,100)" name="Pin"><a name="width" val="32"/><a name="label" val="o0"/>
      <a name="output" val="true"/></comp>)x";
  for (const auto &[release, result] : {std::pair("2.14.8.6", "1001"), {"2.14.8.4", "0111"}}) {
    std::string text = circFile("#CS3410-Components", body, release);
    text.insert(text.find('\n'), "For Logisim-evolution.");
    checkRows({work.write("lab.circ", text)}, {"| " + std::string(28, '0') + result});
  }
}

TEST_CASE("A bad Logisim file is refused with its place and cause", "[logisim]") {
  const std::string good = circFile("#Gates", "");
  auto part = [](StringRef library, StringRef name, StringRef settings = {}) {
    return formatv(R"x(<comp lib="{0}" loc="(30,40)" name="{1}">{2}</comp>)x", library, name,
                   settings)
        .str();
  };
  const std::pair<std::string, StringRef> cases[] = {
      {"", "lab.circ: error: this is not a Logisim file: it is empty"},
      {"<!DOCTYPE html><html><body>lab.circ</body></html>", "it is an HTML page"},
      {"<?xml version=\"1.0\"?><circuit><version>2</version></circuit>", "the Digital simulator"},
      {"<?xml version=\"1.0\"?><project><modelVersion/></project>", "XML of another kind"},
      {good.substr(0, good.size() - 15), "lab.circ:3: error: the file is cut short"},
      {circFile("#Gates", part("1", "Flux Gate")),
       "main (30,40): error: gatec knows no part \"Flux Gate\""},
      {circFile("file#D:\\gone.circ", part("1", "alu")),
       "the library D:\\gone.circ, which is missing"},
      {circFile("jar#parts.jar#org.Parts", part("1", "Register")),
       "(30,40): error: the Register is Java code in parts.jar"},
      {circFile("#Gates", part("0", "Pin", "<a name='label' val='caf\xe9'/>")),
       "a text is not valid UTF-8 after \"caf\""},
      {circFile("#Soc", part("1", "Rv32im")), "the Rv32im is in the Soc library"},
      {circFile("#Gates",
                part("", "adder") + "</circuit><vhdl name=\"adder\"/><circuit name=\"b\">"),
       "the adder is written in VHDL"},
      {circFile("#Gates", part("0", "Pin", R"(<a name="width" val="65"/>)")),
       "the Pin cannot have \"65\" as its width"},
      {circFile("#Gates", part("0", "Pin", R"(<a name="width" val="4"/>)") + part("0", "Tunnel")),
       "main (30,40): error: a wire of width 4 meets a port of width 1"},
      {circFile("#Gates", part("", "main")), "main (30,40): error: \"main\" contains itself"},
      {circFile("file#lab.circ", part("1", "main")), "\"main\" contains itself"},
  };
  const Workspace work;
  work.write("out.v", "kept");
  for (const auto &[text, message] : cases) {
    const Outcome outcome =
        work.gatec({"verilog", work.write("lab.circ", text), "-o", work.path("out.v")});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Catch::Contains(message.str()));
  }
  const Outcome missing = work.gatec({"verilog", work.path("no.circ"), "-o", work.path("out.v")});
  CHECK(missing.status == 2);
  CHECK_THAT(missing.err, Catch::Contains("no.circ: error: cannot read the file"));
  CHECK(work.read("out.v") == "kept");
}

TEST_CASE("A subcircuit's pin is a port, whichever built-in library it is under", "[logisim]") {
  const Workspace work;
  const std::string path = work.write("lab.circ", R"x(<project source="2.7.1">
    <lib desc="#Wiring" name="0"/><lib desc="#Gates" name="1"/>
    <circuit name="main"><comp name="wire" loc="(30,0)"/><comp lib="0" name="Pin" loc="(0,0)"/>
      <comp lib="0" name="Pin" loc="(30,0)"><a name="output" val="true"/></comp></circuit>
    <circuit name="wire"><comp lib="1" name="Pin" loc="(0,0)"/>
      <comp lib="1" name="Pin" loc="(0,0)">
        <a name="output" val="true"/><a name="facing" val="west"/></comp></circuit>
    </project>)x");
  CHECK(work.gatec({"table", path, "--format", "csv"}).out == "in,out\n0,0\n1,1\n");
}

TEST_CASE("Circuits nested past the limit are refused", "[logisim]") {
  Sketch sketch("2.7.1", "c0");
  for (int depth = 1; depth < 300; ++depth)
    sketch.circuit("c" + std::to_string(depth)).use("c" + std::to_string(depth - 1), {});
  CHECK_THROWS_WITH(loadDesign(sketch.source()), Catch::Contains("nested over 256 deep"));
}

} // namespace gatec::test
