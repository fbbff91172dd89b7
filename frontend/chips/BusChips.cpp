// Chips that steer data: drivers, transceivers, multiplexers and analogue switches.

#include "frontend/chips/Table.h"

namespace gatec::chips {
namespace {

void lineDriver(Unit &unit) { unit.out("Y", unit.in("A")); }

template <bool inverts>
void transceiver(Unit &unit) {
  Builder &ops = unit.ops;
  const Value enabled = unit.all("OE");
  const Value toB = unit.in("DIR");
  auto pass = [&](StringRef from, StringRef to, Value direction) {
    const Value data = unit.in(from);
    unit.out(to, inverts ? ops.bitNot(data) : data, ops.bitAnd({enabled, direction}));
  };
  pass("A", "B", toB);
  pass("B", "A", ops.bitNot(toB));
}

void strobed(Unit &unit, Value chosen) {
  Builder &ops = unit.ops;
  unit.out("Y", unit.has("E") ? ops.choose(unit.all("E"), chosen, ops.zeros(ops.width(chosen)))
                              : chosen);
}

void bitSelector(Unit &unit) {
  const Value select = unit.in("S");
  strobed(unit, unit.ops.mux(select, unit.bits("D")));
}

void wordSelector(Unit &unit) {
  const Value select = unit.in("S");
  strobed(unit, unit.ops.mux(select, {unit.in("A"), unit.in("B")}));
}

void analogueSwitch(Unit &unit) {
  const SmallVector<const Pin *, 8> channels = unit.pins("Y");
  Value closed = unit.all("E");
  if (unit.has("S"))
    closed = oneHot(unit.ops, unit.in("S"), closed, channels.size());
  for (unsigned i = 0; i < channels.size(); ++i)
    unit.socket.join(*unit.pins("Z").front(), *channels[i], unit.ops.bit(closed, i));
}

constexpr char kOctalTransceiver[] = "DIR A0-7* GND B7-0* ~OE VCC";

constexpr ChipRow kBusChips[] = {
    {"74125", "1~OE 1A 1Y^ 2~OE 2A 2Y^ GND 3Y^ 3A 3~OE 4Y^ 4A 4~OE VCC", lineDriver},
    {"74126", "1OE 1A 1Y^ 2OE 2A 2Y^ GND 3Y^ 3A 3OE 4Y^ 4A 4OE VCC", lineDriver},
    {"74240",
     "1~OE 1A0 2~Y3^ 1A1 2~Y2^ 1A2 2~Y1^ 1A3 2~Y0^ GND 2A0 1~Y3^ 2A1 1~Y2^ 2A2 1~Y1^ 2A3 1~Y0^ "
     "2~OE VCC",
     lineDriver},
    {"74241",
     "1~OE 1A0 2Y3^ 1A1 2Y2^ 1A2 2Y1^ 1A3 2Y0^ GND 2A0 1Y3^ 2A1 1Y2^ 2A2 1Y1^ 2A3 1Y0^ 2OE VCC",
     lineDriver},
    {"74244",
     "1~OE 1A0 2Y3^ 1A1 2Y2^ 1A2 2Y1^ 1A3 2Y0^ GND 2A0 1Y3^ 2A1 1Y2^ 2A2 1Y1^ 2A3 1Y0^ 2~OE VCC",
     lineDriver},
    {"74365", "~OE0 A0 Y0^ A1 Y1^ A2 Y2^ GND Y3^ A3 Y4^ A4 Y5^ A5 ~OE1 VCC", lineDriver},
    {"74366", "~OE0 A0 ~Y0^ A1 ~Y1^ A2 ~Y2^ GND ~Y3^ A3 ~Y4^ A4 ~Y5^ A5 ~OE1 VCC", lineDriver},
    {"74367 4503", "1~OE 1A0 1Y0^ 1A1 1Y1^ 1A2 1Y2^ GND 1Y3^ 1A3 2Y0^ 2A0 2Y1^ 2A1 2~OE VCC",
     lineDriver},
    {"74368", "1~OE 1A0 1~Y0^ 1A1 1~Y1^ 1A2 1~Y2^ GND 1~Y3^ 1A3 2~Y0^ 2A0 2~Y1^ 2A1 2~OE VCC",
     lineDriver},
    {"74540", "~OE0 A0-7 GND ~Y7-0^ ~OE1 VCC", lineDriver},
    {"74541", "~OE0 A0-7 GND Y7-0^ ~OE1 VCC", lineDriver},
    {"741G125", "~OE A GND Y^ VCC", lineDriver},
    {"741G126", "OE A GND Y^ VCC", lineDriver},
    {"741G240", "~OE A GND ~Y^ VCC", lineDriver},
    {"742G125", "1~OE 1A 2Y^ GND 2A 1Y^ 2~OE VCC", lineDriver},
    {"742G126", "1OE 1A 2Y^ GND 2A 1Y^ 2OE VCC", lineDriver},
    {"742G240", "1~OE 1A 2~Y^ GND 2A 1~Y^ 2~OE VCC", lineDriver},
    {"742G241", "1~OE 1A 2Y^ GND 2A 1Y^ 2OE VCC", lineDriver},

    {"74245 74645", kOctalTransceiver, transceiver<false>},
    {"74640", kOctalTransceiver, transceiver<true>},
    {"741T45", "VCC GND A* B* DIR VCC", transceiver<false>},
    {"742T45", "VCC A0-1* GND DIR B1-0* VCC", transceiver<false>},
    {"748T245", "VCC DIR A0-7* GND GND GND B7-0* ~OE VCC VCC", transceiver<false>},

    {"74150", "D7-0 ~E ~Y> S3 GND S2-0 D15-8 VCC", bitSelector},
    {"74151", "D3-0 Y> ~Y> ~E GND S2-0 D7-4 VCC", bitSelector},
    {"74251", "D3-0 Y^ ~Y^ ~OE GND S2-0 D7-4 VCC", bitSelector},
    {"74153", "1~E S1 1D3-0 1Y> GND 2Y> 2D0-3 S0 2~E VCC", bitSelector},
    {"74253", "1~OE S1 1D3-0 1Y^ GND 2Y^ 2D0-3 S0 2~OE VCC", bitSelector},
    {"74352", "1~E S1 1D3-0 1~Y> GND 2~Y> 2D0-3 S0 2~E VCC", bitSelector},
    {"74353", "1~OE S1 1D3-0 1~Y^ GND 2~Y^ 2D0-3 S0 2~OE VCC", bitSelector},
    {"4512", "D0-6 GND D7 ~E S0-2 Y^ ~OE VCC", bitSelector},
    {"741G157", "D1 GND D0 Y> VCC S", bitSelector},
    {"74157", "S A0 B0 Y0> A1 B1 Y1> GND Y2> B2 A2 Y3> B3 A3 ~E VCC", wordSelector},
    {"74158", "S A0 B0 ~Y0> A1 B1 ~Y1> GND ~Y2> B2 A2 ~Y3> B3 A3 ~E VCC", wordSelector},
    {"74257", "S A0 B0 Y0^ A1 B1 Y1^ GND Y2^ B2 A2 Y3^ B3 A3 ~OE VCC", wordSelector},
    {"74258", "S A0 B0 ~Y0^ A1 B1 ~Y1^ GND ~Y2^ B2 A2 ~Y3^ B3 A3 ~OE VCC", wordSelector},

    // Pin 7 of the 4051, 4052 and 4053 is the negative analogue supply, which logic ignores.
    {"4016 4066", "1Y= 1Z= 2Z= 2Y= 2E 3E GND 3Y= 3Z= 4Z= 4Y= 4E 1E VCC", analogueSwitch},
    {"4051", "Y4= Y6= Z= Y7= Y5= ~E NC GND S2-0 Y3= Y0-2= VCC", analogueSwitch},
    {"4052", "2Y0= 2Y2= 2Z= 2Y3= 2Y1= ~E NC GND S1-0 1Y3= 1Y0= 1Z= 1Y1-2= VCC", analogueSwitch},
    {"4053", "2Y1-0= 3Y1= 3Z= 3Y0= ~E NC GND 3S 2S 1S 1Y0-1= 1Z= 2Z= VCC", analogueSwitch},
    {"4067", "Z= Y7-0= S0-1 GND S3-2 ~E Y15-8= VCC", analogueSwitch},
    {"743257", "S 1Y0-1= 1Z= 2Y0-1= 2Z= GND 3Z= 3Y1-0= 4Z= 4Y1-0= ~E VCC", analogueSwitch},
    {"741G66", "Y= Z= GND E VCC", analogueSwitch},
    {"741G3157", "Y1= GND Y0= Z= VCC S", analogueSwitch},
};

} // namespace

ArrayRef<ChipRow> busChips() { return kBusChips; }

} // namespace gatec::chips
