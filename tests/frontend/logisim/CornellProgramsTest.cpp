#include "frontend/logisim/assembler/Assembler.h"
#include "tests/frontend/logisim/Rows.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

#include <bitset>

namespace gatec::test {
namespace {

using logisim::AssembledProgram;

AssembledProgram assembleRiscV(StringRef listing) {
  return logisim::assemble(listing, logisim::riscVInstructions(), {"cpu.circ"});
}

std::string instructionBits(uint32_t word) { return std::bitset<32>(word).to_string(); }

std::string cornellPin(Point at, StringRef label, unsigned width) {
  return formatv(R"x(<comp lib="0" loc="({0},{1})" name="Pin"><a name="label" val="{2}"/>
    <a name="width" val="{3}"/><a name="output" val="{4}"/></comp>)x",
                 500 + at.x, 500 + at.y, label, width, label.startswith("o"));
}

/// Runs rows on one of Cornell's parts, with pins on its ports.
void checkCornellPart(StringRef release, StringRef name, StringRef listing, StringRef pins,
                      const std::vector<std::string> &rows) {
  const Workspace work;
  const std::string text = formatv(R"x(<project source="{0}" version="1.0">For Logisim-evolution.
    <lib desc="#Wiring" name="0"/><lib desc="#CS3410-Components" name="1"/><circuit name="main">
    <comp lib="1" loc="(500,500)" name="{1}"><a name="contents">{2}</a></comp>{3}
    </circuit></project>)x",
                                   release, name, listing, pins);
  checkRows({work.write("cpu.circ", text)}, SmallVector<StringRef>(rows.begin(), rows.end()));
}

} // namespace

TEST_CASE("RISC-V listings assemble to the standard encodings", "[cornell]") {
  CHECK(assembleRiscV("# count down\r\n"
                      "top: ADDI sp , sp, -24  # room\r\n"
                      "\tsw ra, 16(fp)\n"
                      "lw a0, -4(s0)\n"
                      "\n"
                      "srai t6, s11, 31\n"
                      "bne x1, x2, top\n"
                      "jal x1, far\n"
                      "andi x1, x1, 0xfff\n"
                      ".text 0x1000\n"
                      "far:\n"
                      "lui x5, 0xabcde\n"
                      "nop\n"
                      ".word far\n") == AssembledProgram{{0, 0xfe810113},
                                                         {4, 0x00142823},
                                                         {8, 0xffc42503},
                                                         {12, 0x41fddf93},
                                                         {16, 0xfe2098e3},
                                                         {20, 0x7ed000ef},
                                                         {24, 0xfff0f093},
                                                         {0x1000, 0xabcde2b7},
                                                         {0x1004, 0x13},
                                                         {0x1008, 0x1000}});
}

TEST_CASE("MIPS listings assemble to the standard encodings", "[cornell]") {
  CHECK(logisim::assemble("top: addiu $sp, $sp, -8\nsw $ra, 4($29)\nsllv $1, $2, $3\n"
                          "beq $t0, $zero, top\njal next\nnext: jalr $t9\njalr $2, $3",
                          logisim::mipsInstructions(), {}) == AssembledProgram{{0, 0x27bdfff8},
                                                                               {4, 0xafbf0004},
                                                                               {8, 0x00620804},
                                                                               {12, 0x1100fffc},
                                                                               {16, 0x0c000005},
                                                                               {20, 0x0320f809},
                                                                               {24, 0x00601009}});
}

TEST_CASE("A bad listing is refused with its line and cause", "[cornell]") {
  const std::pair<std::string, std::string> cases[] = {
      {"li x1, 4", "\"li\" is not an instruction"},
      {"add x1, x2", "are not operands for add"},
      {"lw x1, 4(x2", "are not operands for lw"},
      {"add x1, x2, x32", "\"x32\" is not a register"},
      {"addi x1, x2, 2048", "2048 is out of range"},
      {"addi x1, x2, 0x1000", "0x1000 is out of range"},
      {"slli x1, x2, -1", "-1 is out of range"},
      {"addi x1, x2, 1 2", "\"1 2\" is not a number"},
      {"jal x1, nowhere", "there is no label \"nowhere\""},
      {"2nd: nop", "\"2nd\" cannot be a label"},
      {".text 6", "6 is not a multiple of 4"},
  };
  for (const auto &bad : cases)
    CHECK_THROWS_WITH(assembleRiscV("nop\n" + bad.first),
                      Catch::Contains("line 2") && Catch::Contains(bad.second));
  CHECK_THROWS_WITH(assembleRiscV("nop\n.text 0\nnop"), Catch::Contains("already holds"));
}

TEST_CASE("A program ROM gives its release's nop in gaps, and E off a word", "[cornell]") {
  const std::string pins = cornellPin({-230, 60}, "i0", 32) + cornellPin({}, "o0", 32);
  const StringRef listing = ".word 7\n.word 0\n.word 9\n.text 0x7ffffff0\n.word 5";
  auto row = [](uint32_t address, uint32_t word) {
    return instructionBits(address) + " | " + instructionBits(word);
  };
  const std::string error = " | " + std::string(32, 'E');
  checkCornellPart("2.14.8.4", "RISC-VProgramROM", listing, pins,
                   {row(0, 7), row(4, 0), row(8, 9), row(12, 0x13), row(16, 0x13),
                    row(0x7fffffec, 0x13), row(0x7ffffff0, 5), row(0xfffffff0, 0x13),
                    instructionBits(2) + error, "x" + std::string(31, '0') + error});
  checkCornellPart("2.14.8.0", "RISC-VProgramROM", "nop", pins, {row(0, 0), row(4, 0)});
  checkCornellPart("2.7.1", "MIPSProgramROM", "jr $ra", pins, {row(0, 0x03e00008), row(4, 0)});
  CHECK_THROWS_WITH(checkCornellPart("2.14.7.5", "RISC-VProgramROM", "jal x0, 8", pins, {}),
                    Catch::Contains("jal is encoded wrongly"));
}

TEST_CASE("Cornell's decoder holds its outputs through an unknown instruction", "[cornell]") {
  const std::string pins = cornellPin({-30, 40}, "i0", 32) + cornellPin({20, -50}, "o0", 5) +
                           cornellPin({0, -50}, "o1", 5) + cornellPin({30, -10}, "o2", 1) +
                           cornellPin({30, 0}, "o3", 4) + cornellPin({30, 30}, "o4", 1) +
                           cornellPin({30, -20}, "o5", 32);
  auto row = [](StringRef instruction, StringRef shown, const std::string &immediate) {
    return formatv("{0} | {1} {2}", instructionBits(assembleRiscV(instruction).at(0)), shown,
                   immediate)
        .str();
  };
  // The columns are rd, rs2, whether the immediate is used, the ALU's code, and the ADDI line.
  checkCornellPart("2.14.8.4", "Decode Black Box", "", pins,
                   {row(".word 0", "00000 xxxxx x xxxx 0", std::string(32, 'x')),
                    row("addi x3, x1, -2", "00011 11110 1 1110 1", instructionBits(-2)),
                    row("lh x4, 1(x0)", "00100 11110 1 1110 0", instructionBits(-2)),
                    row("sub x1, x2, x5", "00001 00101 0 1100 0", instructionBits(0)),
                    row("srai x1, x2, 3", "00001 00011 1 0111 0", instructionBits(0x403)),
                    row("sw x6, 8(x2)", "01000 00110 0 0000 0", instructionBits(6)),
                    row("lui x1, 1", "00001 01110 1 1110 0", instructionBits(0x1000))});
  checkCornellPart("2.14.8.0", "Decode Black Box", "", pins,
                   {row("addi x3, x1, 2", "00011 00010 1 1000 1", instructionBits(2))});
}

} // namespace gatec::test
