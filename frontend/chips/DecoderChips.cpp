// Decoders, display drivers and priority encoders.

#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

/// What a chip with input latches sees on "A".
Value latchedCode(Unit &unit) {
  const Value code = unit.in("A");
  return unit.has("LE") ? unit.ops.latch(unit.in("LE"), code) : code;
}

void lineDecoder(Unit &unit) {
  const Value code = latchedCode(unit);
  unit.out("Y", oneHot(unit.ops, code, unit.all("E"), unit.pins("Y").size()));
}

void decodeDigits(Unit &unit, ArrayRef<unsigned> codes) {
  const Value code = unit.in("A");
  SmallVector<Value, 10> lines;
  for (unsigned digitCode : codes)
    lines.push_back(unit.ops.equals(code, digitCode));
  unit.out("Y", unit.ops.concat(lines));
}

void excessThreeDecoder(Unit &unit) { decodeDigits(unit, {3, 4, 5, 6, 7, 8, 9, 10, 11, 12}); }
void excessThreeGrayDecoder(Unit &unit) { decodeDigits(unit, {2, 6, 7, 5, 4, 12, 13, 15, 14, 10}); }

// Bit 0 is segment a. The 74247 draws 6 and 9 with tails, and the 4511 is blank past 9.
constexpr uint8_t kFont7447[16] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7c, 0x07,
                                   0x7f, 0x67, 0x58, 0x4c, 0x62, 0x69, 0x78};
constexpr uint8_t kFont74247[16] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07,
                                    0x7f, 0x6f, 0x58, 0x4c, 0x62, 0x69, 0x78};
constexpr uint8_t kFont4511[16] = {0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7c, 0x07, 0x7f, 0x67};

/// The blanking pin is also the ripple-blanking output, and has a pull-up inside.
template <const uint8_t (&font)[16]>
void rippleBlankingDriver(Unit &unit) {
  Builder &ops = unit.ops;
  const Value digit = unit.in("A");
  const Value test = unit.in("LT");
  const Value leadingZero = ops.bitAnd({unit.in("RBI"), ops.equals(digit, 0), ops.bitNot(test)});
  const Value blank = ops.bitOr({ops.isOne(unit.in("BI")), leadingZero});
  const Value lit = ops.bitOr({lookUp(ops, digit, font, 7), ops.repeat(test, 7)});
  unit.out("BI", ops.ones(1), leadingZero);
  unit.out("SEG", ops.choose(blank, ops.zeros(7), lit));
}

void latchingDriver(Unit &unit) {
  Builder &ops = unit.ops;
  const Value lit = lookUp(ops, latchedCode(unit), kFont4511, 7);
  const Value shown = ops.mux(unit.in("BI"), {lit, ops.zeros(7)});
  unit.out("SEG", ops.mux(unit.in("LT"), {shown, ops.ones(7)}));
}

void priorityEncoder(Unit &unit) {
  Builder &ops = unit.ops;
  const unsigned width = unit.pins("Y").size();
  const Value enabled = unit.all("E");
  const Value requested = unit.any("D");
  unsigned line = *unit.pins("D").front()->index;
  Value highest = ops.zeros(width);
  for (Value request : unit.bits("D"))
    highest = ops.choose(request, ops.constant(line++, width), highest);
  unit.out("Y", ops.choose(enabled, highest, ops.zeros(width)));
  unit.out("GS", ops.bitAnd({enabled, requested}));
  unit.out("EO", ops.bitAnd({enabled, ops.bitNot(requested)}));
}

constexpr char kOneOfTen[] = "~Y0-6> GND ~Y7-9> A3-0 VCC";
constexpr char kDualOneOfFour[] = "1E0 1~E1 A1 1~Y3-0> GND 2~Y0-3> A0 2~E0-1 VCC";
constexpr char kSinkingDisplay[] = "A1-2 ~LT ~BI* ~RBI A3 A0 GND ~SEG4-0_ ~SEG6-5_ VCC";
constexpr char kSourcingDisplay[] = "A1-2 ~LT ~BI* ~RBI A3 A0 GND SEG4-0> SEG6-5> VCC";

constexpr ChipRow kDecoderChips[] = {
    {"7442", kOneOfTen, lineDecoder},
    {"7445 74145", kOneOfTen, lineDecoder, PinRole::OpenCollector},
    {"7443", kOneOfTen, excessThreeDecoder},
    {"7444", kOneOfTen, excessThreeGrayDecoder},
    {"74137", "A0-2 ~LE ~E0 E1 ~Y7> GND ~Y6-0> VCC", lineDecoder},
    {"74237", "A0-2 ~LE ~E0 E1 Y7> GND Y6-0> VCC", lineDecoder},
    {"74138", "A0-2 ~E0-1 E2 ~Y7> GND ~Y6-0> VCC", lineDecoder},
    {"74238", "A0-2 ~E0-1 E2 Y7> GND Y6-0> VCC", lineDecoder},
    {"74139 4556", "1~E 1A0-1 1~Y0-3> GND 2~Y3-0> 2A1-0 2~E VCC", lineDecoder},
    {"4555", "1~E 1A0-1 1Y0-3> GND 2Y3-0> 2A1-0 2~E VCC", lineDecoder},
    {"74154", "~Y0-10> GND ~Y11-15> ~E0-1 A3-0 VCC", lineDecoder},
    {"74155", kDualOneOfFour, lineDecoder},
    {"74156", kDualOneOfFour, lineDecoder, PinRole::OpenCollector},
    {"4028", "Y4> Y2> Y0> Y7> Y9> Y5-6> GND Y8> A0 A3-1 Y1> Y3> VCC", lineDecoder},
    {"4514", "LE A0-1 Y7-3> Y1-2> Y0> GND Y13-12> Y15-14> Y9-8> Y11-10> A2-3 ~E VCC", lineDecoder},
    {"4515", "LE A0-1 ~Y7-3> ~Y1-2> ~Y0> GND ~Y13-12> ~Y15-14> ~Y9-8> ~Y11-10> A2-3 ~E VCC",
     lineDecoder},
    {"741G19", "A GND ~E ~Y1> VCC ~Y0>", lineDecoder},
    {"741G139", "A0-1 ~Y3> GND ~Y2-0> VCC", lineDecoder},

    {"7446 7447", kSinkingDisplay, rippleBlankingDriver<kFont7447>},
    {"74246 74247", kSinkingDisplay, rippleBlankingDriver<kFont74247>},
    {"7448", kSourcingDisplay, rippleBlankingDriver<kFont7447>},
    {"74248", kSourcingDisplay, rippleBlankingDriver<kFont74247>},
    {"4511", "A1-2 ~LT ~BI ~LE A3 A0 GND SEG4-0> SEG6-5> VCC", latchingDriver},

    {"74147", "~D4-8 ~Y2-1> GND ~Y0> ~D9 ~D1-3 ~Y3> NC VCC", priorityEncoder},
    {"74148", "~D4-7 ~E ~Y2-1> GND ~Y0> ~D0-3 ~GS> ~EO> VCC", priorityEncoder},
    {"4532", "D4-7 E Y2-1> GND Y0> D0-3 GS> EO> VCC", priorityEncoder},
};

} // namespace

ArrayRef<ChipRow> decoderChips() { return kDecoderChips; }

} // namespace gatec::chips
