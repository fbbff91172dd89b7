// Evolution has had three RAMs: its own before 3.3, then one with byte enables and, taken from the
// Holy Cross fork, one that reads and writes a line of several words. The dual RAM is two of
// either on one memory.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/MemoryArray.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {
namespace {

/// How far down each port lies. Inputs are on the left edge, and data outputs at x = `right`.
struct MemoryPinout {
  int address = 10;
  int store = 50;
  int load = 60;
  /// The first line or byte enable. The clock follows the last.
  int enables = 70;
  int data = 0;
  int right = 240;
};

/// What the attributes ask for.
struct MemoryOptions {
  MemoryOptions(PartBuilder &part, bool isRom) : part(part), isRom(isRom) {}

  PartBuilder &part;
  const bool isRom;
  const Version &version = part.version();
  const MemoryArray memory{part};
  const int width = memory.width;
  const bool classic = hasClassicShape(part);
  const bool isOld = !version.isHolyCross() && !version.evolutionSince(3, 3);
  const bool separate =
      isRom || part.choice("databus", {isOld ? "bidir" : "bibus", "bibus", "bidir"}) == "bibus";
  const bool hasLines =
      isRom || version.isHolyCross() || part.choice("enables", {"byte", "line"}) == "line";
  const StringRef trigger = part.choice("trigger", {"rising", "falling", "high", "low"});
  const bool clocked = trigger == "rising" || trigger == "falling";

  int lineSize() const {
    const StringRef size = part.choice("line", {"single", "dual", "quad", "octo"});
    return !hasLines || size == "single" ? 1 : size == "dual" ? 2 : size == "quad" ? 4 : 8;
  }

  int enableCount() const {
    if (hasLines)
      return isRom || lineSize() == 1 ? 0 : lineSize();
    const bool hasBytes =
        part.text("byteenables") == "byteEnables" && width > 8 && (isOld || clocked);
    return hasBytes ? (width + 7) / 8 : 0;
  }

  int controlHeight() const {
    const int fixed = isRom || (hasLines && classic) ? 60 : hasLines || clocked ? 90 : 80;
    return fixed + 10 * enableCount();
  }

  MemoryPinout pinout() const {
    MemoryPinout pins;
    if (hasLines && classic)
      pins = {.store = 30, .load = 20, .enables = 40};
    const bool centresOneBit = !classic || isOld || (isRom && version.isHolyCross());
    pins.data = controlHeight() + (width == 1 && centresOneBit ? 10 : 0);
    if (!separate && !(classic && version.evolutionSince(3, 9)))
      pins.right = 250;
    return pins;
  }

  /// Of side 0 or 1 of a dual RAM.
  MemoryPinout dualPinout(int side) const {
    MemoryPinout pins = pinout();
    const int shift =
        classic ? side * ((dualHeight() / 2 + 5) / 10 * 10) : 10 + side * (controlHeight() - 10);
    for (int *y : {&pins.address, &pins.store, &pins.load, &pins.enables})
      *y += shift;
    pins.data += classic ? shift : controlHeight() + side * 20 * width;
    if (classic && side)
      pins.load = shift + 60;
    return pins;
  }

  int dualHeight() const {
    const int lineRows = hasLines ? 2 * enableCount() + 1 : 1;
    return 2 * controlHeight() + std::max(classic ? 70 : 40 * width, 10 * lineRows);
  }

  void setBody() const {
    const int rows = classic ? std::max(64, 140 - controlHeight()) : 20 * width;
    part.body({0, 0, pinout().right, controlHeight() + rows});
  }
};

/// One address port, and all that reads and writes through it.
class MemorySide {
public:
  MemorySide(const MemoryOptions &options, MemoryPinout pins, Value clear)
      : options(options), part(options.part), ops(part.ops()), memory(options.memory), pins(pins),
        clear(clear), address(part.input({0, pins.address}, memory.addressWidth, "address")) {}

  void lowerRom() {
    for (int index = 0; index < options.lineSize(); ++index) {
      const Value word =
          options.isOld ? heldOutput(ops, ops.isDefined(address), ops.ones(1), memory.read(address))
                        : readLineWord(index);
      part.output({pins.right, pins.data + 10 * index}, word, numbered("data", index),
                  kMemoryDelay);
    }
  }

  void lowerRam() { options.hasLines ? lowerLineRam() : lowerByteRam(); }

private:
  struct DataPort {
    unsigned port = 0;
    /// What a write would store.
    Value written = kNoValue;
  };

  struct LineWord {
    Value address = kNoValue;
    /// 0 if it lies past the memory's end.
    Value exists = kNoValue;
  };

  PortName numbered(const char *name, int index) const {
    return {name, options.lineSize() > 1 ? index : -1};
  }
  Point clockPoint() const { return {0, pins.enables + 10 * options.enableCount()}; }

  DataPort addDataPort(int index) {
    const int y = pins.data + 10 * index;
    const unsigned port = part.addPort({pins.right, y}, memory.width, numbered("data", index),
                                       options.separate ? PortRole::Output : PortRole::Both);
    const Value data = options.separate
                           ? part.inputElseZero({0, y}, memory.width, numbered("data in", index))
                           : part.read(port).value_or(ops.floating(memory.width));
    return {port, asNumber(ops, data)};
  }

  Value isAligned() const {
    const unsigned bits = std::min(llvm::Log2_32(options.lineSize()), memory.addressWidth);
    if (!bits || part.flag("misaligned", false))
      return ops.ones(1);
    return ops.equals(ops.assumeDefined(ops.slice(address, 0, bits)), 0);
  }

  LineWord lineWord(int index) const {
    if (index == 0)
      return {address, ops.ones(1)};
    const unsigned wide = memory.addressWidth + 3;
    const Value start = ops.zeroExtend(address, wide);
    const Value sum = ops.binary(Op::Add, start, ops.constant(index, wide));
    return {ops.slice(sum, 0, memory.addressWidth),
            ops.isOne(ops.equals(ops.slice(sum, memory.addressWidth, 3), 0))};
  }

  Value readLineWord(int index) const {
    const LineWord word = lineWord(index);
    const Value stored = memory.read(word.address);
    const Value value = ops.choose(word.exists, stored, ops.zeros(memory.width));
    const Value defined = ops.isDefined(address);
    const Value misaligned = ops.bitAnd({defined, ops.bitNot(isAligned())});
    const Value lost = ops.bitOr({ops.bitNot(defined), misaligned});
    return spoil(ops, value, lost, ops.bitOr({anyError(ops, address), misaligned}));
  }

  void lowerLineRam() {
    const Clocking clocking = clockInput(part, clockPoint());
    const Value stores = part.activeIfOne({0, pins.store}, "store");
    const Value loads =
        options.separate ? ops.ones(1) : part.activeUnlessZero({0, pins.load}, "load");
    const Value cleared = options.separate ? ops.zeros(memory.width) : ops.floating(memory.width);
    for (int index = 0; index < options.lineSize(); ++index) {
      const DataPort data = addDataPort(index);
      const LineWord word = lineWord(index);
      const Value enabled =
          options.enableCount()
              ? part.activeUnlessZero({0, pins.enables + 10 * index}, {"line enable", index})
              : stores;
      clocking.write(ops, memory.number,
                     {.enable = ops.bitAnd({stores, enabled, word.exists, isAligned()}),
                      .address = word.address,
                      .data = data.written});
      const Value shown = ops.triState(loads, readLineWord(index));
      part.drive(data.port, ops.choose(clear, cleared, shown), kMemoryDelay);
    }
  }

  /// Which bits the byte enables let through.
  Value byteMask() {
    SmallVector<Value> pieces;
    for (int byte = 0; byte < options.enableCount(); ++byte) {
      const Point at = clockPoint() - Point{0, 10 * (byte + 1)};
      const PortName name{"byte enable", byte};
      const Value enabled =
          options.isOld ? part.activeUnlessZero(at, name) : part.activeIfOne(at, name);
      pieces.push_back(ops.repeat(enabled, std::min(8U, memory.width - 8 * byte)));
    }
    return pieces.empty() ? ops.ones(memory.width) : ops.concat(pieces);
  }

  Value blend(Value mask, Value chosen, Value others) const {
    return ops.bitOr({ops.bitAnd({mask, chosen}), ops.bitAnd({ops.bitNot(mask), others})});
  }

  void lowerByteRam() {
    const Clocking always{ops.ones(1), Trigger::Level};
    const DataPort data = addDataPort(0);
    const Value mask = byteMask();
    const Clocking clocking = options.clocked ? edgeInput(part, clockPoint()) : always;
    const Value store = part.input({0, pins.store}, 1, "store");
    const Value stores = options.trigger == "low" ? isZero(ops, store)
                         : options.isOld          ? ops.isNotZero(store)
                                                  : ops.isOne(store);
    Value loads = part.activeUnlessZero({0, pins.load}, "load");
    if (options.isOld && options.trigger == "low")
      loads = ops.bitNot(loads);
    clocking.write(ops, memory.number,
                   {.enable = stores, .address = address, .data = data.written, .mask = mask});

    Value word = memory.read(address);
    const bool readsOnEdge = options.clocked && !part.flag("asyncread", false);
    if (readsOnEdge && part.choice("readbehav", {"raw", "war"}) == "raw")
      word = ops.choose(stores, blend(mask, data.written, word), word);
    const Clocking reading = readsOnEdge ? clocking : always;
    part.drive(data.port,
               options.isOld ? oldOutput(reading, loads, word, mask)
                             : byteOutput(reading, loads, word),
               kMemoryDelay);
  }

  Value oldOutput(Clocking reading, Value loads, Value word, Value mask) const {
    const Value defined = ops.isDefined(address);
    const Value latest = ops.wire(memory.width);
    const Value shown = options.enableCount() ? blend(mask, word, latest) : word;
    ops.connect(latest, reading.store(ops, {.data = shown, .enable = defined}));
    if (reading.trigger == Trigger::Level)
      return ops.triState(ops.latch(ops.bitOr({defined, ops.bitNot(loads)}), loads), latest);
    return options.separate ? ops.latch(loads, latest) : ops.triState(loads, latest);
  }

  /// The output keeps what it last showed. At power-up that is the result of an undefined
  /// address, which was E before 3.9.
  Value byteOutput(Clocking reading, Value loads, Value word) const {
    const bool floatsWhenLost = options.version.evolutionSince(3, 9);
    const Value zero = ops.zeros(1);
    const Value one = ops.ones(1);
    const Value reads = options.separate ? loads : one;
    const Value zeroed = options.separate ? clear : zero;
    const Value released = options.separate ? zero : ops.bitOr({ops.bitNot(loads), clear});
    const Value lost = ops.bitAnd({loads, anyUndefined(ops, address), ops.bitNot(zeroed)});
    const Value dropped = ops.bitOr({released, lost});
    const Value data = reading.store(ops, {.data = word, .enable = reads, .clear = zeroed});
    const Value valid = reading.store(
        ops, {.data = one, .enable = reads, .clear = dropped, .load = zeroed, .loadData = one});
    const Value cause = floatsWhenLost ? anyError(ops, address) : one;
    const Value error =
        ops.latch(dropped, ops.bitAnd({cause, ops.bitNot(released)}), !floatsWhenLost);
    return spoil(ops, data, ops.bitNot(valid), error);
  }

  const MemoryOptions &options;
  PartBuilder &part;
  Builder &ops;
  const MemoryArray &memory;
  const MemoryPinout pins;
  const Value clear;
  const Value address;
};

Value clearPin(PartBuilder &part, const MemoryArray &memory) {
  const Value clear =
      part.flag("clearpin", false) ? part.activeIfOne({40, 0}, "clear") : part.ops().zeros(1);
  memory.clearOn(clear);
  return clear;
}

} // namespace

void lowerEvolutionRom(PartBuilder &part) {
  const MemoryOptions options(part, /*isRom=*/true);
  options.setBody();
  MemorySide(options, options.pinout(), kNoValue).lowerRom();
}

void lowerEvolutionRam(PartBuilder &part) {
  const MemoryOptions options(part, /*isRom=*/false);
  options.setBody();
  MemorySide(options, options.pinout(), clearPin(part, options.memory)).lowerRam();
}

void lowerDualRam(PartBuilder &part) {
  const MemoryOptions options(part, /*isRom=*/false);
  if (options.classic && !options.hasLines && options.enableCount())
    part.refuse("has byte enables in the classic appearance, where they lie on other ports");
  part.body({0, 0, options.pinout().right, options.dualHeight()});
  const Value clear = clearPin(part, options.memory);
  for (const int side : {0, 1})
    MemorySide(options, options.dualPinout(side), clear).lowerRam();
}

} // namespace gatec::logisim
