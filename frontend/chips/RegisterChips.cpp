// Flip-flops, latches, registers and shift registers.

#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

/// While preset and clear are both active, both outputs are high.
void presettableFlipFlop(Unit &unit, function_ref<Value(Value)> next) {
  Builder &ops = unit.ops;
  const Value preset = unit.any("PRE"), clear = unit.any("CLR");
  const Value held = unit.state(1, {.clear = clear, .load = preset, .loadData = ops.ones(1)}, next);
  unit.out("Q", ops.bitOr({held, ops.bitAnd({preset, clear})}));
  unit.out("QN", ops.bitNot(held));
}

void dFlipFlop(Unit &unit) {
  presettableFlipFlop(unit, [&](Value) { return unit.in("D"); });
}

void jkFlipFlop(Unit &unit) {
  presettableFlipFlop(unit, [&](Value held) {
    return unit.ops.mux(held, {unit.in("J"), unit.ops.bitNot(unit.in("K"))});
  });
}

void wordRegister(Unit &unit) {
  unit.out("Q",
           unit.store({.data = unit.in("D"), .enable = unit.all("E"), .clear = unit.any("CLR")}));
}

void transparentLatch(Unit &unit) {
  const Value data = unit.in("D");
  unit.out("Q", unit.ops.latch(unit.in("LE"), data));
}

template <bool setWins>
void setResetLatch(Unit &unit) {
  Builder &ops = unit.ops;
  const Value set = unit.any("S"), reset = unit.any("R");
  const Value data = setWins ? set : ops.bitNot(reset);
  unit.out("Q", ops.latch(ops.bitOr({set, reset}), data));
}

void addressableLatch(Unit &unit) {
  Builder &ops = unit.ops;
  const Value address = unit.in("A"), data = unit.in("D"), clear = unit.in("CLR");
  const Value chosen = oneHot(ops, address, unit.in("LE"), 8);
  SmallVector<Value, 8> held;
  for (unsigned i = 0; i < 8; ++i) {
    const Value written = ops.bit(chosen, i);
    const Value open = ops.bitOr({written, clear});
    held.push_back(ops.latch(open, ops.bitAnd({written, data})));
  }
  unit.out("Q", ops.concat(held));
}

void registerFile(Unit &unit) {
  Builder &ops = unit.ops;
  const Value address = unit.in("WA"), data = unit.in("D");
  const Value written = oneHot(ops, address, unit.in("WE"), 4);
  SmallVector<Value, 4> words;
  for (unsigned i = 0; i < 4; ++i)
    words.push_back(ops.latch(ops.bit(written, i), data));
  unit.out("Q", ops.mux(unit.in("RA"), words));
}

/// The shift register in a chip, which loads "D" on a clock edge while "PE" is active.
Value shiftStages(Unit &unit, unsigned width, RegisterInputs controls = {}) {
  Builder &ops = unit.ops;
  controls.clear = unit.any("CLR");
  controls.enable = unit.all("E");
  if (unit.has("INH"))
    controls.clock = ops.bitOr({unit.in("CLK"), unit.in("INH")});
  return unit.state(width, controls, [&](Value held) {
    const Value shifted = shiftUp(ops, held, unit.all("SER"));
    return unit.has("PE") ? ops.mux(unit.in("PE"), {shifted, unit.in("D")}) : shifted;
  });
}

template <unsigned width>
void shiftRegister(Unit &unit) {
  unit.out("Q", shiftStages(unit, width));
}

void loadingShiftRegister(Unit &unit) {
  Value data = unit.in("D");
  if (unit.has("RCLK"))
    data = unit.store({.data = data}, "RCLK");
  unit.out("Q", shiftStages(unit, 8, {.load = unit.in("LOAD"), .loadData = data}));
}

void bufferedShiftRegister(Unit &unit) {
  const Value stages = shiftStages(unit, 8);
  unit.out("QS", stages);
  unit.out("Q", unit.store({.data = stages, .clear = unit.any("RCLR")}, "RCLK"));
}

void strobedShiftRegister(Unit &unit) {
  const Value stages = shiftStages(unit, 8);
  unit.out("QS", stages);
  unit.out("QLATE", unit.store({.clock = unit.in("CLK"),
                                .data = unit.ops.bit(stages, 7),
                                .trigger = Trigger::Falling}));
  unit.out("Q", unit.ops.latch(unit.in("LE"), stages));
}

/// Holds, shifts either way or loads. The 74299 loads from the pins that it drives otherwise.
void universalShiftRegister(Unit &unit) {
  Builder &ops = unit.ops;
  const Value data = unit.in(unit.has("IO") ? "IO" : "D");
  const Value held = unit.state(ops.width(data), {.clear = unit.any("CLR")}, [&](Value now) {
    const Value mode = unit.in("S");
    return ops.mux(
        mode, {now, shiftUp(ops, now, unit.in("SR")), shiftDown(ops, now, unit.in("SL")), data});
  });
  unit.out("Q", held);
  unit.out("IO", held, ops.bitAnd({unit.all("OE"), ops.bitNot(unit.all("S"))}));
}

constexpr ChipRow kRegisterChips[] = {
    {"7474", "1~CLR 1D 1CLK 1~PRE 1Q> 1QN> GND 2QN> 2Q> 2~PRE 2CLK 2D 2~CLR VCC", dFlipFlop},
    {"4013", "1Q> 1QN> 1CLK 1CLR 1D 1PRE GND 2PRE 2D 2CLR 2CLK 2QN> 2Q> VCC", dFlipFlop},
    {"741G74 742G74", "CLK D QN> GND Q> ~CLR ~PRE VCC", dFlipFlop},
    {"7473", "1~CLK 1~CLR 1K VCC 2~CLK 2~CLR 2J 2QN> 2Q> 2K GND 1Q> 1QN> 1J", jkFlipFlop},
    {"7476", "1~CLK 1~PRE 1~CLR 1J VCC 2~CLK 2~PRE 2~CLR 2J 2QN> 2Q> 2K GND 1QN> 1Q> 1K",
     jkFlipFlop},
    {"74107", "1J 1QN> 1Q> 1K 2Q> 2QN> GND 2J 2~CLK 2~CLR 2K 1~CLK 1~CLR VCC", jkFlipFlop},
    {"74109", "1~CLR 1J 1~K 1CLK 1~PRE 1Q> 1QN> GND 2QN> 2Q> 2~PRE 2CLK 2~K 2J 2~CLR VCC",
     jkFlipFlop},
    {"74112", "1~CLK 1K 1J 1~PRE 1Q> 1QN> 2QN> GND 2Q> 2~PRE 2J 2K 2~CLK 2~CLR 1~CLR VCC",
     jkFlipFlop},
    {"4027", "1Q> 1QN> 1CLK 1CLR 1K 1J 1PRE GND 2PRE 2J 2K 2CLR 2CLK 2QN> 2Q> VCC", jkFlipFlop},

    {"74173 4076", "~OE0-1 Q0-3^ CLK GND ~E0-1 D3-0 CLR VCC", wordRegister},
    {"74174 40174", "~CLR Q0> D0-1 Q1> D2 Q2> GND CLK Q3> D3 Q4> D4-5 Q5> VCC", wordRegister},
    {"74378", "~E Q0> D0-1 Q1> D2 Q2> GND CLK Q3> D3 Q4> D4-5 Q5> VCC", wordRegister},
    {"74175 40175", "~CLR Q0> ~Q0> D0-1 ~Q1> Q1> GND CLK Q2> ~Q2> D2-3 ~Q3> Q3> VCC", wordRegister},
    {"74379", "~E Q0> ~Q0> D0-1 ~Q1> Q1> GND CLK Q2> ~Q2> D2-3 ~Q3> Q3> VCC", wordRegister},
    {"74273", "~CLR Q0> D0-1 Q1-2> D2-3 Q3> GND CLK Q4> D4-5 Q5-6> D6-7 Q7> VCC", wordRegister},
    {"74374", "~OE Q0^ D0-1 Q1-2^ D2-3 Q3^ GND CLK Q4^ D4-5 Q5-6^ D6-7 Q7^ VCC", wordRegister},
    {"74377", "~E Q0> D0-1 Q1-2> D2-3 Q3> GND CLK Q4> D4-5 Q5-6> D6-7 Q7> VCC", wordRegister},
    {"74564", "~OE D0-7 GND CLK ~Q7-0^ VCC", wordRegister},
    {"74574", "~OE D0-7 GND CLK Q7-0^ VCC", wordRegister},
    {"741G79", "D CLK GND Q> VCC", wordRegister},
    {"741G80", "D CLK GND ~Q> VCC", wordRegister},
    {"741G175", "CLK GND D Q> VCC ~CLR", wordRegister},
    {"741G374", "CLK GND D Q^ VCC ~OE", wordRegister},

    {"7475", "1~Q0> 1D0-1 2LE VCC 2D0-1 2~Q1> 2Q1-0> 2~Q0> GND 1LE 1~Q1> 1Q1-0>", transparentLatch},
    {"74373", "~OE Q0^ D0-1 Q1-2^ D2-3 Q3^ GND LE Q4^ D4-5 Q5-6^ D6-7 Q7^ VCC", transparentLatch},
    {"74563", "~OE D0-7 GND LE ~Q7-0^ VCC", transparentLatch},
    {"74573", "~OE D0-7 GND LE Q7-0^ VCC", transparentLatch},
    {"741G373", "LE GND D Q^ VCC ~OE", transparentLatch},
    {"74279", "1~R 1~S0-1 1Q> 2~R 2~S 2Q> GND 3Q> 3~R 3~S0-1 4Q> 4~R 4~S VCC", setResetLatch<true>},
    {"4043", "4Q^ 1Q^ 1R 1S OE 2S 2R GND 2Q^ 3Q^ 3R 3S NC 4S 4R VCC", setResetLatch<true>},
    {"4044", "4Q^ NC 1~S 1~R OE 2~R 2~S GND 2Q^ 3Q^ 3~S 3~R 1Q^ 4~R 4~S VCC", setResetLatch<false>},
    {"74259", "A0-2 Q0-3> GND Q4-7> D ~LE ~CLR VCC", addressableLatch},
    {"74670", "D1-3 RA1-0 Q3-2^ GND Q1-0^ ~OE ~WE WA1-0 D0 VCC", registerFile},

    {"74164", "SER0-1 Q0-3> GND CLK ~CLR Q4-7> VCC", shiftRegister<8>},
    {"74166", "SER D0-3 INH CLK GND ~CLR D4-6 Q7> D7 ~PE VCC", shiftRegister<8>},
    {"4014", "D7 Q5> Q7> D3-0 GND PE CLK SER Q6> D4-6 VCC", shiftRegister<8>},
    {"4015", "2CLK 2Q3> 1Q2-0> 1CLR 1SER GND 1CLK 1Q3> 2Q2-0> 2CLR 2SER VCC", shiftRegister<4>},
    {"74165", "~LOAD CLK D4-7 ~Q7> GND Q7> SER D0-3 INH VCC", loadingShiftRegister},
    {"74597", "D1-7 GND Q7> ~CLR CLK RCLK ~LOAD SER D0 VCC", loadingShiftRegister},
    {"4021", "D7 Q5> Q7> D3-0 GND LOAD CLK SER Q6> D4-6 VCC", loadingShiftRegister},
    {"74594", "Q1-7> GND QS7> ~CLR CLK RCLK ~RCLR SER Q0> VCC", bufferedShiftRegister},
    {"74595", "Q1-7^ GND QS7> ~CLR CLK RCLK ~OE SER Q0^ VCC", bufferedShiftRegister},
    {"4094", "LE SER CLK Q0-3^ GND QS7> QLATE> Q7-4^ OE VCC", strobedShiftRegister},
    {"74194 40194", "~CLR SR D0-3 SL GND S0-1 CLK Q3-0> VCC", universalShiftRegister},
    {"74299", "S0 ~OE0-1 IO6* IO4* IO2* IO0* Q0> ~CLR GND SR CLK IO1* IO3* IO5* IO7* Q7> SL S1 VCC",
     universalShiftRegister},
};

} // namespace

ArrayRef<ChipRow> registerChips() { return kRegisterChips; }

} // namespace gatec::chips
