#include "tests/frontend/logisim/Rows.h"

#include <catch2/catch.hpp>

namespace gatec::test {

TEST_CASE("A gate's size and input count default by the writing version", "[logisim]") {
  checkPart("2.7.1", "AND Gate", "", "-50,-20 -50,0 -50,20 | 0,0", {"1 1 1 | 1", "1 0 1 | 0"});
  checkPart("3.8.0", "AND Gate", "", "-50,-20 -50,0 -50,20 | 0,0", {"1 0 1 | 1", "0 1 1 | 0"});
  checkPart("2.16.1.4", "AND Gate", "", "-30,-10 -30,10 | 0,0", {"1 1 | 1", "1 0 | 0"});
  checkPart("2.7.1", "OR Gate", "size=70;inputs=4", "-70,40 | 0,0", {"1 | 1"});
  checkPart("3.8.0", "OR Gate", "size=70;inputs=4", "-70,30 | 0,0", {"1 | 1"});
}

TEST_CASE("Gates ignore unwired inputs but not floating ones", "[logisim]") {
  checkPart("2.7.1", "NAND Gate", "facing=north;negate0=true", "-20,70 20,60 | 0,0",
            {"0 1 | 0", "1 x | 1", "0 x | E"});
  checkPart("2.7.1", "AND Gate", "", "| 0,0", {"| E"});
  checkPart("2.7.1", "OR Gate", "out=0Z;width=2", "-50,0 | 0,0", {"01 | 0x"});
}

TEST_CASE("A wide XOR means exactly one unless set to odd", "[logisim]") {
  const StringRef ports = "-60,-20 -60,0 -60,20 | 0,0";
  checkPart("2.7.1", "XOR Gate", "inputs=3", ports, {"1 1 1 | 0", "0 1 0 | 1", "1 1 x | E"});
  checkPart("2.7.1", "XOR Gate", "inputs=3;xor=odd", ports, {"1 1 1 | 1"});
}

TEST_CASE("Controlled buffers and transistors changed between releases", "[logisim]") {
  const StringRef buffer = "-20,0 -10,10 | 0,0";
  checkPart("2.7.1", "Controlled Buffer", "", buffer, {"1 0 | x", "x 1 | x", "1 x | E"});
  checkPart("3.8.0", "Controlled Buffer", "", buffer, {"x 1 | E", "1 x | E"});
  checkPart("3.9.0", "Controlled Buffer", "", buffer, {"x 1 | x", "1 x | x"});
  const StringRef transistor = "-40,0 -20,-20 | 0,0";
  checkPart("2.7.1", "Transistor", "", transistor, {"0 0 | 0", "1 1 | x", "x E | x", "1 x | E"});
  checkPart("3.8.0", "Transistor", "", transistor, {"0 0 | x", "1 0 | 1"});
  checkPart("2.7.1", "Transmission Gate", "", "-40,0 -20,-20 -20,20 | 0,0",
            {"1 0 1 | 1", "1 1 0 | x", "1 1 1 | E"});
}

TEST_CASE("Plexers follow their select and enable inputs", "[logisim]") {
  const StringRef mux = "-30,-10 -30,10 -20,20 -10,20 | 0,0";
  checkPart("2.7.1", "Multiplexer", "", mux, {"0 1 1 x | 1", "0 1 x 1 | x", "0 1 1 0 | x"});
  checkPart("3.6.1", "Multiplexer", "", mux, {"0 1 1 0 | 0", "0 1 1 E | E"});
  checkPart("3.7.0", "Multiplexer", "", mux, {"0 1 1 0 | 1"});
  checkPart("3.8.0", "Multiplexer", "size=20;selloc=tr", "-20,10 -10,-30 | 0,0", {"1 1 | 1"});
  checkPart("3.9.0", "Multiplexer", "size=20;selloc=tr", "-20,10 -10,-20 | 0,0", {"1 1 | 1"});
  checkPart("2.6.0", "Multiplexer", "", mux, {"0 1 1 0 | 1"});
  checkPart("2.7.1", "Demultiplexer", "facing=south;tristate=true", "0,0 -20,20 | -10,30 10,30",
            {"1 0 | 1 x", "0 1 | x 0", "1 E | E E"});
  checkPart("2.7.1", "Decoder", "select=2", "0,0 | 20,-40 20,-10", {"00 | 1 0", "1x | x x"});
  checkPart("2.7.1", "Priority Encoder", "select=1", "-40,0 -40,10 | 0,0 0,10",
            {"1 1 | 1 1", "1 x | 0 1", "0 0 | x 0"});
  checkPart("3.8.0-61c", "Priority Encoder", "select_enc=6", "-40,320 | 0,0", {"1 | 111111"});
  checkPart("2.7.1", "BitSelector", "width=5;group=2", "-30,0 -10,10 | 0,0",
            {"1x100 01 | x1", "1x100 10 | 01", "1x100 0E | xx"});
}

TEST_CASE("An undefined bit spoils a sum only from there up", "[logisim]") {
  const StringRef ports = "-40,-10 -40,10 -20,-20 | 0,0 -20,20";
  checkPart("2.7.1", "Adder", "width=4", ports,
            {"1111 0001 x | 0000 1", "Ex01 0001 1 | xx11 x", "0000 0000 E | EEEE E"});
  checkPart("2.7.1", "Subtractor", "width=4", ports,
            {"0000 0001 0 | 1111 1", "0x11 0001 0 | xx10 E", "0011 0x01 0 | EE10 E"});
  checkPart("2.7.1", "Negator", "width=4", "-40,0 | 0,0", {"0011 | 1101", "01x0 | 1xx0"});
  checkPart("2.7.1", "Comparator", "width=3", "-40,-10 -40,10 | 0,-10 0,0 0,10",
            {"100 011 | 0 0 1", "01x 00E | 1 0 0", "0x1 010 | x x x"});
}

TEST_CASE("Evolution 4 tells a port that nothing touches from a floating one", "[logisim]") {
  checkPart("3.9.0", "Adder", "width=2", "-40,-10 | 0,0", {"01 | xx"});
  checkPart("4.0.0", "Adder", "width=2", "-40,-10 | 0,0", {"01 | EE"});
}

TEST_CASE("Multipliers and dividers keep Java's habits", "[logisim]") {
  const StringRef ports = "-40,-10 -40,10 | 0,0 -20,20";
  const std::string ones(32, '1');
  const std::string one = std::string(31, '0') + "1";
  const std::string operands = ones + " " + ones + " | " + one + " ";
  checkPart("2.7.1", "Multiplier", "width=32", ports, {operands + std::string(32, '0')});
  checkPart("3.8.0", "Multiplier", "width=32", ports, {operands + std::string(31, '1') + "0"});
  checkPart("3.8.0", "Multiplier", "width=4;mode=twosComplement", ports, {"1111 0011 | 1101 1111"});
  checkPart("2.7.1", "Divider", "width=4", ports,
            {"1101 0100 | 0011 0001", "1101 0000 | 1101 0000"});
  checkPart("3.8.0", "Divider", "width=4;mode=twosComplement", ports, {"1001 0010 | 1101 1111"});
  checkPart("4.1.0", "Divider", "width=4", ports, {"1101 0100 | 1111 0001"});
  checkPart("4.1.0", "SquareRoot", "width=4", "-40,0 -20,-20 | 0,0 -20,20",
            {"0001 0101 | 1001 0000"});
}

TEST_CASE("Bits are shifted, counted and found", "[logisim]") {
  const StringRef shifter = "-40,-10 -40,10 | 0,0";
  checkPart("2.7.1", "Shifter", "width=5;shift=rl", shifter,
            {"1x001 110 | x0011", "00001 0x0 | EEEEE"});
  checkPart("2.7.1", "Shifter", "width=4;shift=ar", shifter, {"1010 10 | 1110"});
  checkPart("2.7.1", "BitAdder", "width=4", "-40,0 | 0,0", {"1011 | 011", "11x0 | 01E"});
  checkPart("2.7.1", "BitFinder", "width=4;type=high1", "-40,0 | 0,0 -20,20",
            {"01x0 | 10 1", "0x10 | EE E", "0000 | 00 0"});
  checkPart("2.7.1", "Bit Extender", "in_width=2;out_width=4", "-40,0 | 0,0", {"10 | 0010"});
  checkPart("3.8.0", "Bit Extender", "in_width=2;out_width=4", "-40,0 | 0,0", {"10 | 1110"});
}

TEST_CASE("The first matching row of a PLA wins", "[logisim]") {
  checkPart("3.8.0", "PLA", "table=1x 01\nx1 10 # note", "0,0 | 50,0",
            {"11 | 01", "01 | 10", "00 | 00"});
}

} // namespace gatec::test
