#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

template <Op op>
void plainGate(Unit &unit) {
  unit.out("Y", unit.ops.gate(op, unit.bits("A")));
}

template <Op op>
void invertingGate(Unit &unit) {
  unit.out("Y", unit.ops.bitNot(unit.ops.gate(op, unit.bits("A"))));
}

constexpr auto andGate = plainGate<Op::And>, nandGate = invertingGate<Op::And>;
constexpr auto orGate = plainGate<Op::Or>, norGate = invertingGate<Op::Or>;
constexpr auto xorGate = plainGate<Op::Xor>, xnorGate = invertingGate<Op::Xor>;
constexpr auto bufferGate = andGate, notGate = nandGate;

void andOrGate(Unit &unit) {
  SmallVector<Value, 4> products;
  for (StringRef group : {"A", "B", "C", "D"})
    if (unit.has(group))
      products.push_back(unit.all(group));
  unit.out("Y", unit.ops.bitOr(products));
}

constexpr PinRole kOpen = PinRole::OpenCollector;

constexpr char kQuad[] = "1A0-1 1Y> 2A0-1 2Y> GND 3Y> 3A0-1 4Y> 4A0-1 VCC";
constexpr char kQuadOutputFirst[] = "1Y> 1A0-1 2Y> 2A0-1 GND 3A0-1 3Y> 4A0-1 4Y> VCC";
constexpr char kQuadCmos[] = "1A0-1 1Y> 2Y> 2A0-1 GND 3A0-1 3Y> 4Y> 4A0-1 VCC";
constexpr char kHex[] = "1A 1Y> 2A 2Y> 3A 3Y> GND 4Y> 4A 5Y> 5A 6Y> 6A VCC";
constexpr char kHexCmos[] = "VCC 1Y> 1A 2Y> 2A 3Y> 3A GND 4A 4Y> 5A 5Y> NC 6A 6Y> NC";
constexpr char kTriple[] = "1A0-1 2A0-2 2Y> GND 3Y> 3A0-2 1Y> 1A2 VCC";
constexpr char kTripleCmos[] = "1A0-1 2A0-2 2Y> GND 1A2 1Y> 3Y> 3A0-2 VCC";
constexpr char kDual[] = "1A0-1 NC 1A2-3 1Y> GND 2Y> 2A0-1 NC 2A2-3 VCC";
constexpr char kDualCmos[] = "1Y> 1A0-3 NC GND NC 2A0-3 2Y> VCC";
constexpr char kWideCmos[] = "Y> A0-3 NC GND NC A4-7 ~Y> VCC";
constexpr char kTinyOneInput[] = "NC A GND Y> VCC";
constexpr char kTinyTwoInputs[] = "A0-1 GND Y> VCC";
constexpr char kTinyThreeInputs[] = "A0 GND A1 Y> VCC A2";
constexpr char kTinyDualOneInput[] = "1A GND 2A 2Y> VCC 1Y>";
constexpr char kTinyDual[] = "1A0-1 2Y> GND 2A0-1 1Y> VCC";
constexpr char kTinyTriple[] = "1A 3Y> 2A GND 2Y> 3A 1Y> VCC";

constexpr ChipRow kGateChips[] = {
    {"7400 7424 7437 74132", kQuad, nandGate},
    {"7403 7426 7438", kQuad, nandGate, kOpen},
    {"7408", kQuad, andGate},
    {"7409", kQuad, andGate, kOpen},
    {"7432", kQuad, orGate},
    {"7436", kQuad, norGate},
    {"7486", kQuad, xorGate},
    {"74136", kQuad, xorGate, kOpen},
    {"7401", kQuadOutputFirst, nandGate, kOpen},
    {"7402 7428 74128", kQuadOutputFirst, norGate},
    {"7433", kQuadOutputFirst, norGate, kOpen},
    {"4001", kQuadCmos, norGate},
    {"4011 4093", kQuadCmos, nandGate},
    {"4030 4070 74386", kQuadCmos, xorGate},
    {"4071", kQuadCmos, orGate},
    {"4077 747266", kQuadCmos, xnorGate},
    {"74266", kQuadCmos, xnorGate, kOpen},
    {"4081", kQuadCmos, andGate},

    {"7404 7414 7419 4069 4584 40106", kHex, notGate},
    {"7405 7406 7416", kHex, notGate, kOpen},
    {"7434", kHex, bufferGate},
    {"7407 7417", kHex, bufferGate, kOpen},
    {"4049", kHexCmos, notGate},
    {"4050", kHexCmos, bufferGate},

    {"7410", kTriple, nandGate},
    {"7412", kTriple, nandGate, kOpen},
    {"7411", kTriple, andGate},
    {"7415", kTriple, andGate, kOpen},
    {"7427", kTriple, norGate},
    {"4023", kTripleCmos, nandGate},
    {"4025", kTripleCmos, norGate},
    {"4073", kTripleCmos, andGate},
    {"4075", kTripleCmos, orGate},

    {"7413 7418 7420 7440", kDual, nandGate},
    {"7422", kDual, nandGate, kOpen},
    {"7421", kDual, andGate},
    {"4002", kDualCmos, norGate},
    {"4012", kDualCmos, nandGate},
    {"4072", kDualCmos, orGate},
    {"4082", kDualCmos, andGate},
    {"74260", "1A0-2 2A0 1Y> 2Y> GND 2A1-4 1A3-4 VCC", norGate},
    {"7430", "A0-5 GND Y> NC NC A6-7 NC VCC", nandGate},
    {"74133", "A0-6 GND Y> A7-12 VCC", nandGate},
    {"4068", kWideCmos, andGate},
    {"4078", kWideCmos, orGate},

    {"7451", "1A0 2A0-1 2B0-1 2~Y> GND 1~Y> 1B0-1 NC NC 1A1 VCC", andOrGate},
    {"74LS51 74HC51 74F51 74L51", "1A0 2A0-1 2B0-1 2~Y> GND 1~Y> 1B0-2 1A1-2 VCC", andOrGate},
    {"7454", "A0 B0-1 C0-1 NC GND ~Y> D0-1 NC NC A1 VCC", andOrGate},
    {"74LS54 74L54", "A0-1 B0-2 ~Y> GND NC C0-2 D0-1 VCC", andOrGate},
    {"7458", "1A0 2A0-1 2B0-1 2Y> GND 1Y> 1B0-2 1A1-2 VCC", andOrGate},
    {"7464", "A0 B0-1 C0-2 GND ~Y> D0-1 A1-3 VCC", andOrGate},

    {"741G00 741G132", kTinyTwoInputs, nandGate},
    {"741G38", kTinyTwoInputs, nandGate, kOpen},
    {"741G02", kTinyTwoInputs, norGate},
    {"741G08", kTinyTwoInputs, andGate},
    {"741G09", kTinyTwoInputs, andGate, kOpen},
    {"741G32", kTinyTwoInputs, orGate},
    {"741G86", kTinyTwoInputs, xorGate},
    {"741G04 741G14", kTinyOneInput, notGate},
    {"741G06", kTinyOneInput, notGate, kOpen},
    {"741G17 741G34", kTinyOneInput, bufferGate},
    {"741G07", kTinyOneInput, bufferGate, kOpen},
    {"741G10", kTinyThreeInputs, nandGate},
    {"741G11", kTinyThreeInputs, andGate},
    {"741G27", kTinyThreeInputs, norGate},
    {"741G332", kTinyThreeInputs, orGate},
    {"741G386", kTinyThreeInputs, xorGate},
    {"742G04 742G14", kTinyDualOneInput, notGate},
    {"742G06", kTinyDualOneInput, notGate, kOpen},
    {"742G17 742G34", kTinyDualOneInput, bufferGate},
    {"742G07", kTinyDualOneInput, bufferGate, kOpen},
    {"742G00 742G132", kTinyDual, nandGate},
    {"742G38", kTinyDual, nandGate, kOpen},
    {"742G02", kTinyDual, norGate},
    {"742G08", kTinyDual, andGate},
    {"742G32", kTinyDual, orGate},
    {"742G86", kTinyDual, xorGate},
    {"743G04 743G14", kTinyTriple, notGate},
    {"743G06", kTinyTriple, notGate, kOpen},
    {"743G17 743G34", kTinyTriple, bufferGate},
    {"743G07", kTinyTriple, bufferGate, kOpen},
};

} // namespace

ArrayRef<ChipRow> gateChips() { return kGateChips; }

} // namespace gatec::chips
