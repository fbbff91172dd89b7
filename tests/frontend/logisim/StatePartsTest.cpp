#include "tests/frontend/logisim/Rows.h"

#include <catch2/catch.hpp>

namespace gatec::test {

TEST_CASE("Flip-flops keep their value when an input is undefined", "[logisim]") {
  checkPart("2.7.1", "D Flip-Flop", "", "-40,20 -40,0 -10,30 -30,30 | 0,0 0,20",
            {"1 1 0 0 | 0 1", "1 0 0 0 | 0 1", "1 1 0 0 | 1 0", "x 0 0 0 | 1 0", "x 1 0 0 | 1 0",
             "x 1 1 1 | 0 1", "x 1 0 1 | 1 0"});
  checkPart("3.8.0", "J-K Flip-Flop", "trigger=falling", "-10,10 -10,30 -10,50 | 50,10",
            {"1 1 1 | 0", "1 1 0 | 1", "1 1 1 | 1", "1 1 0 | 0"});
  checkPart("2.7.1", "S-R Flip-Flop", "trigger=high", "-40,0 -40,20 -40,10 | 0,0",
            {"1 0 0 | 0", "1 0 1 | 1", "1 1 1 | 1", "0 1 1 | 0"});
  checkPart("2.16.2.2", "D Latch", "", "-60,40 -60,0 -30,-20 | 0,0",
            {"1 0 0 | 0", "1 1 0 | 1", "0 1 0 | 0", "0 0 1 | 1"});
}

TEST_CASE("Only evolution's register stores x", "[logisim]") {
  const StringRef ports = "-30,0 -20,20 | 0,0";
  checkPart("2.7.1", "Register", "width=2", ports, {"1x 0 | 00", "1x 1 | 00"});
  checkPart("3.8.0", "Register", "width=2;appearance=classic", ports, {"1x 0 | 00", "1x 1 | 1x"});
}

TEST_CASE("Counters wrap at their maximum in both directions", "[logisim]") {
  // Logisim counts down when told to load and to count at once.
  checkPart("2.7.1", "Counter", "width=2;max=0x2", "-20,20 -30,-10 | 0,0 0,10",
            {"0 1 | 00 1", "1 1 | 10 0", "0 0 | 10 1", "1 0 | 00 0"});
  checkPart("3.8.0", "Counter", "width=2;max=0x2;ongoal=stay", "0,80 0,30 0,110 | 180,110 180,50",
            {"0 1 11 | 00 0", "1 1 11 | 10 1", "0 0 11 | 10 1", "1 0 11 | 10 1"});
}

TEST_CASE("A shift register shifts and a generator follows its seed", "[logisim]") {
  checkPart("2.7.1", "Shift Register", "length=2", "0,0 0,10 | 20,20 40,0",
            {"1 0 | 0 0", "1 1 | 1 0", "x 0 | 1 0", "x 1 | x 1"});
  checkPart("2.7.1", "Random", "seed=1", "-30,-10 | 0,0", {"0 | 00000001", "1 | 11001110"});
}

TEST_CASE("A clock keeps its periods and phase", "[logisim]") {
  checkPart("2.7.1", "Clock", "highDuration=1;lowDuration=2", "| 0,0",
            {"| 0", "tick | 0", "tick | 1", "tick | 0", "tick | 0", "tick | 1", "tick | 0"});
  checkPart("3.8.0", "Clock", "highDuration=2;lowDuration=2;phaseOffset=3", "| 0,0",
            {"| 1", "tick | 0", "tick | 0", "tick | 1", "tick | 1", "tick | 0"});
}

TEST_CASE("Older ROMs hold their output on an undefined address", "[logisim]") {
  const StringRef rom = "addrWidth=2;dataWidth=2;contents=addr/data: 2 2\n1 2*3 2";
  checkPart("2.7.1", "ROM", rom, "-140,0 -90,40 | 0,0",
            {"0x 1 | xx", "11 1 | 10", "0x 1 | 10", "00 0 | xx"});
  checkPart("3.8.0", "ROM", rom, "0,10 | 240,60", {"10 | 11", "0x | xx", "0E | EE"});
  checkPart("3.8.0", "ROM", (rom + ";line=dual").str(), "0,10 | 240,60 240,70",
            {"10 | 11 10", "01 | EE EE"});
}

TEST_CASE("Each RAM reads when its writer's does", "[logisim]") {
  const std::string size = "addrWidth=2;dataWidth=2";
  checkPart("2.7.1", "RAM", size + ";bus=separate", "-140,0 -140,20 -70,40 -30,40 | 0,0",
            {"01 10 0 0 | 00", "01 10 1 0 | 10", "00 0x 0 0 | 00", "00 0x 1 0 | 11",
             "01 00 1 0 | 10", "01 00 1 1 | 00"});
  const StringRef ports = "0,10 0,90 0,50 0,70 | 240,90";
  checkPart("2.14.6", "RAM", size + ";databus=bibus", ports,
            {"01 10 1 0 | 00", "01 10 1 1 | 10", "00 10 0 1 | 10"});
  checkPart("3.8.0", "RAM", size, ports, {"01 10 1 0 | EE", "01 10 1 1 | 10", "00 10 0 1 | 10"});
  checkPart("3.9.0", "RAM", size + ";readbehav=war", ports,
            {"01 10 1 0 | xx", "01 10 1 1 | 00", "01 10 0 0 | 00", "01 10 0 1 | 10"});
  checkPart("3.9.0", "RAM", size + ";asyncread=true", ports,
            {"01 10 1 0 | 00", "01 10 1 1 | 10", "00 10 0 1 | 00"});
  checkPart("4.0.4-HC", "RAM", size, "0,10 0,60 0,30 0,40 | 240,60",
            {"01 10 1 0 | 00", "01 10 1 1 | 10", "0x 10 0 1 | xx"});
  checkPart("4.1.0", "DualRAM", size + ";asyncread=true", "0,20 0,180 0,60 0,80 0,100 | 240,220",
            {"01 10 1 0 01 | 00", "01 10 1 1 01 | 10"});
}

TEST_CASE("Byte enables choose what a write changes", "[logisim]") {
  checkPart("3.9.0", "RAM", "addrWidth=2;dataWidth=10;byteenables=byteEnables;asyncread=true",
            "0,10 0,110 0,50 0,70 0,80 0,90 | 240,110",
            {"00 1111111111 1 1 0 0 | 0000000000", "00 1111111111 1 1 0 1 | 1100000000"});
}

} // namespace gatec::test
