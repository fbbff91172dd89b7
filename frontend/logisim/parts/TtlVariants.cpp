#include "frontend/logisim/parts/TtlVariants.h"

#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim::ttl {

using chips::Pin;
using chips::Unit;

static void changeOutputs(TtlSocket &socket, function_ref<Value(const Pin &, Value)> change) {
  for (const Pin &pin : socket.chip.pins)
    if (pin.isDriven())
      socket.given[pin.number] = change(pin, socket.given[pin.number]);
}

void floatsOnUndefinedCode(TtlSocket &socket) {
  const Value defined = socket.ops.isDefined(socket.drawnWord("A"));
  socket.lower();
  changeOutputs(socket,
                [&](const Pin &, Value level) { return socket.ops.triState(defined, level); });
}

/// The outputs float while a digit that has an x in it is on show.
static void floatUnknownDigit(TtlSocket &socket) {
  Builder &ops = socket.ops;
  Unit unit = socket.unit();
  const Value known = ops.equals(ops.floatingBits(socket.drawnWord("A")), 0);
  const Value driven = ops.bitOr({known, unit.in("LT"), unit.in("BI")});
  changeOutputs(socket, [&](const Pin &, Value level) { return ops.triState(driven, level); });
}

void display7447(TtlSocket &socket) {
  socket.lower();
  floatUnknownDigit(socket);
}

void hexadecimalDisplay7447(TtlSocket &socket) {
  Builder &ops = socket.ops;
  Unit unit = socket.unit();
  SmallVector<uint8_t, 16> font(std::begin(chips::kHexadecimalFont),
                                std::end(chips::kHexadecimalFont));
  font[9] = 0x67; // It has no tail.
  const Value digit = unit.in("A"), dark = ops.zeros(7);
  const Value leadingZero = ops.bitAnd({unit.in("RBI"), ops.equals(digit, 0)});
  Value lit = ops.choose(leadingZero, dark, chips::lookUp(ops, digit, font, 7));
  lit = ops.mux(unit.in("LT"), {lit, ops.ones(7)});
  unit.out("SEG", ops.choose(unit.in("BI"), dark, lit));
  floatUnknownDigit(socket);
}

/// Preset and clear together store x.
void flipFlop7474(TtlSocket &socket) {
  socket.chip.function = [](Unit &unit) {
    Builder &ops = unit.ops;
    const Value preset = unit.in("PRE"), clear = unit.in("CLR"), notClear = ops.bitNot(clear);
    const Value held = unit.store({.data = unit.in("D"),
                                   .clear = ops.bitAnd({clear, ops.bitNot(preset)}),
                                   .load = preset,
                                   .loadData = ops.triState(notClear, ops.ones(1))});
    unit.out("Q", held);
    unit.out("QN", ops.bitNot(held));
  };
  socket.lower();
}

void complementer7487(TtlSocket &socket) {
  Builder &ops = socket.ops;
  for (StringRef control : {"B", "C"})
    socket.show(control, ops.pull(socket.drawnWord(control), ops.error(1)));
  socket.lower();
}

void activeHigh74139(TtlSocket &socket) {
  Builder &ops = socket.ops;
  socket.lower();
  changeOutputs(socket, [&](const Pin &pin, Value level) {
    return ops.bitOr({ops.bitNot(level), socket.seen[pin.unit == 1 ? 1 : 15]});
  });
}

/// A bit to load that is x or E weighs -1. The result has a fifth bit, for the sign.
static Value signedLoadValue(TtlSocket &socket) {
  Builder &ops = socket.ops;
  const Value data = socket.drawnWord("D"), ones = ops.zeroExtend(ops.isOne(data), 5);
  return ops.binary(Op::Sub, ones, ops.zeroExtend(ops.undefinedBits(data), 5));
}

void counter74161(TtlSocket &socket) {
  Builder &ops = socket.ops;
  socket.show("D", signedLoadValue(socket));
  socket.lower();
  // The carry is a plain AND gate, which gives E where an undefined enable matters.
  const ArrayRef<Value> count = ArrayRef<Value>(socket.given).slice(11, 4);
  socket.unit().out("CO", ops.bitAnd({socket.drawnWord("ENT"), ops.bitAnd(count)}));
}

void holdsOnUndefinedLoad(TtlSocket &socket) {
  Builder &ops = socket.ops;
  const Value unknown = ops.undefinedBits(socket.drawnWord("PE"));
  socket.show("E", ops.bitOr({unknown, ops.isOne(socket.drawnWord("E"))}));
  socket.lower();
}

/// "A = B" compares the operands, in every mode, and is no open collector.
void alu74181(TtlSocket &socket) {
  Unit unit = socket.unit();
  socket.lower();
  const Value a = unit.in("A");
  socket.drive(*unit.pins("EQ").front(), socket.ops.binary(Op::Equal, a, unit.in("B")));
}

/// It counts only while the other clock is high, loads 0 in place of a value past `last`, and
/// stores its carry and borrow.
static void upDownCounter(TtlSocket &socket, unsigned last) {
  Builder &ops = socket.ops;
  Unit unit = socket.unit();
  const Value clocks = ops.concat({unit.in("UP"), unit.in("DOWN")});
  const Value idle = ops.equals(ops.isOne(clocks), 3);
  auto isOnePulse = [&](Value both) {
    return ops.isOne(ops.bitXor({ops.bit(both, 0), ops.bit(both, 1)}));
  };
  const Value before = ops.latch(ops.bitNot(idle), clocks), counts = isOnePulse(before);

  const Value value = signedLoadValue(socket);
  const Value fits = ops.binary(Op::SignedLess, value, ops.constant(last + 1, 5));
  const Value loaded = ops.slice(last == 15 ? value : ops.choose(fits, value, ops.zeros(5)), 0, 4);
  const Value clear = unit.in("CLR"), load = unit.in("LOAD");
  const RegisterInputs controls{idle, kNoValue, counts, clear, load, loaded};
  const Value count = unit.state(4, controls, [&](Value now) {
    const Value one = ops.constant(1, 4), top = ops.constant(last, 4);
    const Value up =
        ops.mux(ops.binary(Op::Less, now, top), {ops.zeros(4), ops.binary(Op::Add, now, one)});
    const Value down = ops.mux(ops.equals(now, 0), {ops.binary(Op::Sub, now, one), top});
    return ops.choose(ops.isOne(ops.bit(before, 1)), up, down);
  });

  const Value ends = ops.concat({ops.equals(count, last), ops.equals(count, 0)});
  const Value flags = ops.flipFlop({.clock = idle,
                                    .data = ops.bitAnd({ends, ops.isOne(ops.bitNot(clocks))}),
                                    .enable = isOnePulse(clocks),
                                    .clear = ops.bitOr({clear, load, ops.bitAnd({idle, counts})}),
                                    .trigger = Trigger::Falling});
  unit.out("Q", count);
  unit.out("CO", ops.bit(flags, 0));
  unit.out("BO", ops.bit(flags, 1));
}

void counter74192(TtlSocket &socket) { upDownCounter(socket, 9); }
void counter74193(TtlSocket &socket) { upDownCounter(socket, 15); }

/// A clock that rises during a clear takes effect when the clear ends.
void missesClockWhileClear(TtlSocket &socket) {
  Builder &ops = socket.ops;
  const Value running = ops.bitNot(socket.unit().in("CLR")), clock = socket.drawnWord("CLK");
  socket.show("CLK", ops.choose(running, clock, ops.latch(running, clock)));
  socket.lower();
}

/// A two-way pin that starts to float does not wake the chip, which goes on passing what the pin
/// held until a control changes or another pin is driven anew.
void transceiver74245(TtlSocket &socket) {
  Builder &ops = socket.ops;
  auto previous = [&](Value now) { return ops.make(Op::Previous, ops.width(now), {now}); };
  auto rising = [&](Value now) { return ops.bitAnd({now, ops.bitNot(previous(now))}); };
  auto levelsOf = [&](Value a) {
    return ops.concat({ops.isOne(a), isZero(ops, a), ops.errorBits(a)});
  };
  const Value controls = ops.concat({socket.drawnWord("DIR"), socket.drawnWord("OE")});
  const Value controlLevels = ops.concat({levelsOf(controls), ops.floatingBits(controls)});
  for (const StringRef side : {"A", "B"}) {
    const Value data = socket.drawnWord(side), passed = ops.wire(8);
    const Value held = previous(passed), far = socket.drawnWord(side == "A" ? "B" : "A");
    const Value news =
        ops.concat({rising(levelsOf(data)), rising(controlLevels),
                    ops.bitAnd({rising(levelsOf(far)), ops.bitNot(levelsOf(held))})});
    ops.connect(passed, ops.pull(data, ops.triState(ops.equals(news, 0), held)));
    socket.show(side, passed);
  }
  socket.lower();
}

void shiftRegister74299(TtlSocket &socket) {
  Builder &ops = socket.ops;
  const Value mayLoad = ops.equals(ops.isNotZero(socket.drawnWord("S")), 3);
  socket.show("OE", ops.bitOr({ops.isNotZero(socket.drawnWord("OE")), ops.repeat(mayLoad, 2)}));
  missesClockWhileClear(socket);
}

void lowUnlessFloating(TtlSocket &socket) {
  Builder &ops = socket.ops;
  socket.lower();
  changeOutputs(socket, [&](const Pin &, Value level) {
    return ops.triState(ops.bitNot(ops.floatingBits(level)), ops.zeros(1));
  });
}

} // namespace gatec::logisim::ttl
