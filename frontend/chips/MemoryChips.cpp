// Parallel static RAM, EPROM, EEPROM and flash.

#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

/// Reads the word at "A". While `writing`, if given, that word follows `data`.
Value accessWord(Unit &unit, StringRef data, Value writing = kNoValue) {
  Builder &ops = unit.ops;
  const Value address = unit.in("A");
  const unsigned memory = ops.addMemory({.name = unit.name(),
                                         .addressWidth = ops.width(address),
                                         .dataWidth = static_cast<unsigned>(unit.pins(data).size()),
                                         .image = unit.socket.image});
  if (writing != kNoValue)
    ops.writeMemory(
        memory,
        {.enable = writing, .address = address, .data = unit.in(data), .trigger = Trigger::Level});
  return ops.readMemory(memory, address);
}

Value isBeingRead(Unit &unit) {
  return unit.ops.bitAnd({unit.all("CE"), unit.all("OE"), unit.ops.bitNot(unit.any("WE"))});
}

void staticRam(Unit &unit) {
  const bool shared = unit.has("DQ");
  const Value writing = unit.ops.bitAnd({unit.all("CE"), unit.in("WE")});
  const Value word = accessWord(unit, shared ? "DQ" : "D", writing);
  unit.out(shared ? "DQ" : "Q", word, isBeingRead(unit));
}

/// A write takes no time here, and an active output enable inhibits it.
void eeprom(Unit &unit) {
  Builder &ops = unit.ops;
  const Value writing = ops.bitAnd({unit.all("CE"), unit.in("WE"), ops.bitNot(unit.in("OE"))});
  const Value word = accessWord(unit, "DQ", writing);
  unit.out("DQ", word, isBeingRead(unit));
}

/// Also flash, which ignores plain writes. Its programming commands are not modelled.
void readOnlyMemory(Unit &unit) {
  const Value word = accessWord(unit, "DQ");
  unit.out("DQ", word, isBeingRead(unit));
}

constexpr ChipRow kRamChips[] = {
    {"74189", "A0 ~CE ~WE D0 ~Q0^ D1 ~Q1^ GND ~Q2^ D2 ~Q3^ D3 A3-1 VCC", staticRam},
    {"74219", "A0 ~CE ~WE D0 Q0^ D1 Q1^ GND Q2^ D2 Q3^ D3 A3-1 VCC", staticRam},
    {"74289", "A0 ~CE ~WE D0 ~Q0_ D1 ~Q1_ GND ~Q2_ D2 ~Q3_ D3 A3-1 VCC", staticRam},
    {"2114", "A6-3 A0-2 ~CE GND ~WE DQ3-0* A9-7 VCC", staticRam},
    {"6116", "A7-0 DQ0-2* GND DQ3-7* ~CE A10 ~OE ~WE A9-8 VCC", staticRam},
    {"6264 6164 7164", "NC A12 A7-0 DQ0-2* GND DQ3-7* ~CE0 A10 ~OE A11 A9-8 CE1 ~WE VCC",
     staticRam},
    {"62256 61256 71256 43256", "A14 A12 A7-0 DQ0-2* GND DQ3-7* ~CE A10 ~OE A11 A9-8 A13 ~WE VCC",
     staticRam},
    {"628128 621024 71024 6C1008",
     "NC A16 A14 A12 A7-0 DQ0-2* GND DQ3-7* ~CE0 A10 ~OE A11 A9-8 A13 ~WE CE1 A15 VCC", staticRam},
    {"628512 6C4008",
     "A18 A16 A14 A12 A7-0 DQ0-2* GND DQ3-7* ~CE A10 ~OE A11 A9-8 A13 ~WE A17 A15 VCC", staticRam},
};

// Programming pins, and the 28C64's busy pin, are given as NC.
constexpr ChipRow kRomChips[] = {
    {"28C16", "A7-0 DQ0-2* GND DQ3-7* ~CE A10 ~OE ~WE A9-8 VCC", eeprom},
    {"28C64", "NC A12 A7-0 DQ0-2* GND DQ3-7* ~CE A10 ~OE A11 A9-8 NC ~WE VCC", eeprom},
    {"28C256", "A14 A12 A7-0 DQ0-2* GND DQ3-7* ~CE A10 ~OE A11 A9-8 A13 ~WE VCC", eeprom},
    {"27C16", "A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE NC A9-8 VCC", readOnlyMemory},
    {"27C32", "A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 VCC", readOnlyMemory},
    {"27C64", "NC A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 NC NC VCC", readOnlyMemory},
    {"27C128", "NC A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13 NC VCC", readOnlyMemory},
    {"27C256", "NC A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 VCC", readOnlyMemory},
    {"27C512", "A15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 VCC", readOnlyMemory},
    {"27C010 27C1001", "NC A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 NC NC VCC",
     readOnlyMemory},
    {"27C020 27C2001",
     "NC A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 A17 NC VCC", readOnlyMemory},
    {"27C040 27C4001",
     "NC A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 A17-18 VCC", readOnlyMemory},
    {"27C080 27C801",
     "A19 A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 A17-18 VCC",
     readOnlyMemory},
    {"27C1024", "NC ~CE DQ15-8^ GND DQ7-0^ ~OE A0-8 GND A9-15 NC NC VCC", readOnlyMemory},
    {"27C322",
     "A18-17 A7-0 ~CE GND ~OE DQ0^ DQ8^ DQ1^ DQ9^ DQ2^ DQ10^ DQ3^ DQ11^ VCC DQ4^ DQ12^ DQ5^ DQ13^ "
     "DQ6^ DQ14^ DQ7^ DQ15^ GND A20 A16-8 A19",
     readOnlyMemory},
    {"39SF010", "NC A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 NC ~WE VCC",
     readOnlyMemory},
    {"39SF020", "NC A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 A17 ~WE VCC",
     readOnlyMemory},
    {"39SF040", "A18 A16-15 A12 A7-0 DQ0-2^ GND DQ3-7^ ~CE A10 ~OE A11 A9-8 A13-14 A17 ~WE VCC",
     readOnlyMemory},
};

} // namespace

ArrayRef<ChipRow> ramChips() { return kRamChips; }
ArrayRef<ChipRow> romChips() { return kRomChips; }

} // namespace gatec::chips
