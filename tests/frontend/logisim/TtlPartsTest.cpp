// Where Logisim-evolution's chips leave the data sheet. The shared functions have their own tests.

#include "backends/sim/Simulator.h"
#include "frontend/chips/Chips.h"
#include "tests/support/Sketch.h"

#include <catch2/catch.hpp>
#include <llvm/ADT/StringExtras.h>

namespace gatec::test {

/// Runs rows of digits for the pins in `inputs`, and gives the like rows for those in `outputs`.
static std::string ttlTrace(StringRef name, ArrayRef<int> inputs, ArrayRef<int> outputs,
                            StringRef rows, StringRef release = "4.1.0", StringRef settings = {}) {
  const int count = chips::findChip(name)->pins.size();
  auto pointOf = [&](int pin) {
    return 2 * pin <= count ? Point{90 + 20 * pin, 130} : Point{110 + 20 * (count - pin), 70};
  };
  Sketch sketch(release);
  sketch.part(name, {100, 100}, settings);
  for (const int pin : inputs)
    sketch.input(pointOf(pin), std::to_string(pin));
  for (const int pin : outputs)
    sketch.output(pointOf(pin), std::to_string(pin));
  Simulator simulator(loadDesign(sketch.source()));
  auto portOf = [&](int pin) {
    return llvm::find_if(simulator.ports(),
                         [&](const Port &port) { return port.name == std::to_string(pin); }) -
           simulator.ports().begin();
  };
  std::string trace;
  for (const StringRef row : llvm::split(rows, ' ')) {
    for (const auto &[pin, digit] : llvm::zip(inputs, row))
      simulator.set(portOf(pin), {digit == '1'});
    simulator.settle();
    trace += trace.empty() ? "" : " ";
    for (const int pin : outputs)
      trace += simulator.get(portOf(pin)).digit(0);
  }
  return trace;
}

TEST_CASE("TTL chips read unwired pins as Logisim-evolution does", "[ttl]") {
  CHECK(ttlTrace("7400", {1}, {3}, "0 1") == "1 E");
  CHECK(ttlTrace("74125", {2}, {3}, "0 1") == "0 1");
  CHECK(ttlTrace("74541", {2}, {18}, "0 1") == "x x");
  CHECK(ttlTrace("74283", {5, 6}, {1, 4}, "01 11") == "01 10");
  CHECK(ttlTrace("7442", {15}, {1}, "0") == "x");
  // Four unwired data pins add up to -15.
  CHECK(ttlTrace("74161", {2, 9}, {11, 12, 13, 14}, "00 10") == "0000 0001");
}

TEST_CASE("TTL chips keep Logisim-evolution's departures from the data sheets", "[ttl]") {
  CHECK(ttlTrace("7474", {1, 4}, {5, 6}, "10 00 01") == "10 xE 01");
  CHECK(ttlTrace("74181", {1, 2}, {14}, "00 01 11") == "1 0 1");
  CHECK(ttlTrace("74266", {4, 5}, {6}, "00 01") == "x 0");
  CHECK(ttlTrace("74194", {1, 11, 9, 2}, {15}, "1011 0011 0111 1111") == "0 0 0 1");
  CHECK(ttlTrace("74193", {4, 5}, {13, 7, 3}, "11 01 11 10 11") == "100 000 111 111 100");
}

TEST_CASE("TTL chips follow the release that wrote the file", "[ttl]") {
  CHECK(ttlTrace("74139", {1, 2}, {4, 5}, "00 01 10") == "01 10 11");
  CHECK(ttlTrace("74139", {1, 2}, {4, 5}, "00 01 10", "3.7.2") == "10 01 11");
  CHECK(ttlTrace("74175", {1, 4, 9}, {2}, "110 111") == "0 1");
  CHECK(ttlTrace("74175", {1, 4, 9}, {2}, "010 011 111", "3.7.2") == "0 1 0");
  CHECK(ttlTrace("7402", {1, 2}, {3}, "00 01", "3.3.0") == "1 0");
  CHECK(ttlTrace("7447", {7}, {13}, "0", "3.7.2") == "x");
  CHECK(ttlTrace("7447", {7, 1, 2, 6}, {13, 12}, "1000", "3.7.2") == "01");
  CHECK(ttlTrace("74165", {1, 2, 11}, {9}, "001 011", "3.7.2") == "0 1");
}

TEST_CASE("Since release 4, the 74245 does not notice that an input has begun to float", "[ttl]") {
  for (const StringRef release : {"3.9.0", "4.1.0"}) {
    Sketch sketch(release);
    sketch.part("74245", {100, 100}).part("Constant", {110, 130}).output({150, 70}, "b");
    sketch.part("Controlled Buffer", {130, 130}, "facing=north")
        .part("Constant", {130, 150})
        .input({140, 140}, "drive");
    Simulator simulator(loadDesign(sketch.source()));
    for (const bool drive : {true, false}) {
      simulator.set(1, {drive});
      simulator.settle();
      CHECK(simulator.get(0).digit(0) == (drive || release == "4.1.0" ? '1' : 'x'));
    }
  }
}

TEST_CASE("A TTL chip with power pins needs power", "[ttl]") {
  CHECK(ttlTrace("7404", {1, 7, 14}, {2}, "001 000 011", "4.1.0", "VccGndPorts=true") == "1 x x");
}

} // namespace gatec::test
