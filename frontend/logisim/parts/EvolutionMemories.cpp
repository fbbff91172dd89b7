// Evolution has had three RAMs: its own before 3.3, then one with byte enables and, taken from the
// Holy Cross fork, one that reads and writes a line of several words.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/MemoryArray.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {
namespace {

/// One word of a line.
struct LineWord {
  Value address = kNoValue;
  /// 0 if it lies past the memory's end.
  Value exists = kNoValue;
};

class EvolutionMemory {
public:
  explicit EvolutionMemory(PartBuilder &part)
      : part(part), ops(part.ops()), version(part.version()), memory(part),
        address(part.input({0, 10}, memory.addressWidth, "address")) {}

  void lowerRom() {
    layOutData(60, 240);
    if (isOld)
      return part.output({right, dataY},
                         heldOutput(ops, ops.isDefined(address), ops.ones(1), memory.read(address)),
                         "data", kMemoryDelay);
    for (int index = 0; index < lineSize(); ++index)
      part.output({right, dataY + 10 * index}, readLineWord(index), dataName(index), kMemoryDelay);
  }

  void lowerRam() {
    separate = part.choice("databus", {isOld ? "bidir" : "bibus", "bibus", "bidir"}) == "bibus";
    clear = part.flag("clearpin", false) ? part.activeIfOne({40, 0}, "clear") : ops.zeros(1);
    if (ops.module.constant(clear) != 0U)
      ops.clearMemory(memory.number, clear);
    if (version.isHolyCross() || part.choice("enables", {"byte", "line"}) == "line")
      lowerLineRam();
    else
      lowerByteRam();
  }

private:
  struct DataPort {
    unsigned port = 0;
    /// What a write would store.
    Value written = kNoValue;
  };

  void layOutData(int controlHeight, int outputX) {
    right = outputX;
    dataY = controlHeight + (memory.width == 1 && (!classic || isOld) ? 10 : 0);
    const int rows = classic ? std::max(64, 140 - controlHeight) : 20 * memory.width;
    part.body({0, 0, right, controlHeight + rows});
  }

  int ramWidth() const { return separate || (classic && version.evolutionSince(3, 9)) ? 240 : 250; }
  PortName dataName(int index) const { return {"data", lineSize() > 1 ? index : -1}; }

  DataPort addDataPort(int index) {
    const int y = dataY + 10 * index;
    const unsigned port = part.addPort({right, y}, memory.width, dataName(index),
                                       separate ? PortRole::Output : PortRole::Both);
    const std::optional<Value> data =
        separate ? part.wiredInput({0, y}, memory.width, {"data in", dataName(index).number})
                 : part.read(port);
    return {port, data ? asNumber(ops, *data) : ops.ones(memory.width)};
  }

  int lineSize() const {
    const StringRef size = part.choice("line", {"single", "dual", "quad", "octo"});
    return size == "single" ? 1 : size == "dual" ? 2 : size == "quad" ? 4 : 8;
  }

  Value isAligned() const {
    const unsigned bits = std::min(llvm::Log2_32(lineSize()), memory.addressWidth);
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

  Value whileClearing() const {
    return separate ? ops.zeros(memory.width) : ops.floating(memory.width);
  }

  void lowerLineRam() {
    const int enables = lineSize() > 1 ? lineSize() : 0;
    const int top = classic ? 40 : 70;
    layOutData(top + 20 + 10 * enables, ramWidth());
    const Clocking clocking = clockInput(part, {0, top + 10 * enables});
    const Value stores = part.activeIfOne({0, classic ? 30 : 50}, "store");
    const Value loads =
        separate ? ops.ones(1) : part.activeUnlessZero({0, classic ? 20 : 60}, "load");
    for (int index = 0; index < lineSize(); ++index) {
      const DataPort data = addDataPort(index);
      const LineWord word = lineWord(index);
      const Value enabled =
          enables ? part.activeUnlessZero({0, top + 10 * index}, {"line enable", index}) : stores;
      clocking.write(ops, memory.number,
                     {.enable = ops.bitAnd({stores, enabled, word.exists, isAligned()}),
                      .address = word.address,
                      .data = data.written});
      const Value shown = ops.triState(loads, readLineWord(index));
      part.drive(data.port, ops.choose(clear, whileClearing(), shown), kMemoryDelay);
    }
  }

  /// Which bits the byte enables let through.
  Value byteMask(int bytes) {
    SmallVector<Value> pieces;
    for (int byte = 0; byte < bytes; ++byte) {
      const Point at{0, 60 + 10 * (bytes - byte)};
      const PortName name{"byte enable", byte};
      const Value enabled = isOld ? part.activeUnlessZero(at, name) : part.activeIfOne(at, name);
      pieces.push_back(ops.repeat(enabled, std::min(8U, memory.width - 8 * byte)));
    }
    return bytes ? ops.concat(pieces) : ops.ones(memory.width);
  }

  Value blend(Value mask, Value chosen, Value others) const {
    return ops.bitOr({ops.bitAnd({mask, chosen}), ops.bitAnd({ops.bitNot(mask), others})});
  }

  void lowerByteRam() {
    const StringRef trigger = part.choice("trigger", {"rising", "falling", "high", "low"});
    const bool clocked = trigger == "rising" || trigger == "falling";
    const bool hasBytes =
        part.text("byteenables") == "byteEnables" && (isOld || (clocked && memory.width > 8));
    const int bytes = hasBytes ? llvm::divideCeil(memory.width, 8) : 0;
    layOutData((clocked ? 90 : 80) + 10 * bytes, ramWidth());
    const DataPort data = addDataPort(0);
    const Value mask = byteMask(bytes);
    const Clocking clocking =
        clocked ? edgeInput(part, {0, 70 + 10 * bytes}) : Clocking{ops.ones(1), Trigger::Level};
    const Value store = part.input({0, 50}, 1, "store");
    const Value stores = trigger == "low" ? isZero(ops, store)
                         : isOld          ? ops.isNotZero(store)
                                          : ops.isOne(store);
    Value loads = part.activeUnlessZero({0, 60}, "load");
    if (isOld && trigger == "low")
      loads = ops.bitNot(loads);
    clocking.write(ops, memory.number,
                   {.enable = stores, .address = address, .data = data.written, .mask = mask});

    Value word = memory.read(address);
    const bool readsOnEdge = clocked && !part.flag("asyncread", false);
    if (readsOnEdge && part.choice("readbehav", {"raw", "war"}) == "raw")
      word = ops.choose(stores, blend(mask, data.written, word), word);
    const Clocking reading = readsOnEdge ? clocking : Clocking{ops.ones(1), Trigger::Level};
    part.drive(data.port,
               isOld ? oldOutput(reading, loads, word, mask) : byteOutput(reading, loads, word),
               kMemoryDelay);
  }

  Value oldOutput(Clocking reading, Value loads, Value word, Value mask) const {
    const Value defined = ops.isDefined(address);
    const Value latest = ops.wire(memory.width);
    ops.connect(latest, reading.store(ops, {.data = blend(mask, word, latest), .enable = defined}));
    if (reading.trigger == Trigger::Level)
      return ops.triState(ops.latch(ops.bitOr({defined, ops.bitNot(loads)}), loads), latest);
    return separate ? ops.latch(loads, latest) : ops.triState(loads, latest);
  }

  /// The output keeps what it last showed. At power-up it showed the result of an undefined
  /// address, which was E before 3.9.
  Value byteOutput(Clocking reading, Value loads, Value word) const {
    const bool floatsWhenLost = version.evolutionSince(3, 9);
    const Value zero = ops.zeros(1);
    const Value one = ops.ones(1);
    const Value released = separate ? zero : ops.bitOr({ops.bitNot(loads), clear});
    const Value zeroed = separate ? clear : zero;
    const Value lost = ops.bitAnd({loads, anyUndefined(ops, address)});
    const Value data =
        reading.store(ops, {.data = word, .enable = separate ? loads : one, .clear = zeroed});
    const Value valid =
        reading.store(ops, {.data = one,
                            .enable = separate ? loads : one,
                            .clear = ops.bitAnd({ops.bitOr({released, lost}), ops.bitNot(zeroed)}),
                            .load = zeroed,
                            .loadData = one});
    const Value cause = floatsWhenLost ? anyError(ops, address) : one;
    const Value error = ops.latch(ops.bitOr({released, lost}),
                                  ops.bitAnd({cause, ops.bitNot(released)}), !floatsWhenLost);
    return spoil(ops, data, ops.bitNot(valid), error);
  }

  PartBuilder &part;
  Builder &ops;
  const Version &version;
  const MemoryArray memory;
  const Value address;
  const bool classic = hasClassicShape(part);
  const bool isOld = !version.isHolyCross() && !version.evolutionSince(3, 3);
  bool separate = true;
  Value clear = kNoValue;
  /// Where the first data output lies.
  int right = 0;
  int dataY = 0;
};

} // namespace

void lowerEvolutionRam(PartBuilder &part) { EvolutionMemory(part).lowerRam(); }
void lowerEvolutionRom(PartBuilder &part) { EvolutionMemory(part).lowerRom(); }

} // namespace gatec::logisim
