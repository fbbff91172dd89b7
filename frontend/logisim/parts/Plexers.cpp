// Logisim's Plexers library.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {
namespace {

constexpr unsigned kPlexerDelay = 3;

/// What the plexers share. Offsets are given facing east, and aimed.
struct Plexer {
  explicit Plexer(PartBuilder &part, int usualSelectBits = 1)
      : part(part), ops(part.ops()), selectBits(part.number("select", usualSelectBits, 1, 8)) {}

  PartBuilder &part;
  Builder &ops;
  const int selectBits;
  const int lines = 1 << selectBits;
  const Facing facing = part.facing();
  /// Which way across the part its select input lies.
  const int side = (part.choice("selloc", {"bl", "tr"}) == "bl") == isVertical(facing) ? -1 : 1;
  const int halfBreadth = lines == 2 ? 20 : 5 * lines + 10;

  Point at(int along, int across) const { return aim(Point{along, across}, facing); }
  int lineOffset(int index) const { return lines == 2 ? 20 * index - 10 : 10 * index - 5 * lines; }
  int selectOffset() const { return side * (lines == 2 ? 20 : 5 * lines); }
  void body(Bounds facingEast) const { part.setBounds(aim(facingEast, facing), facing); }

  /// Absent if the part is always enabled. Otherwise 0, 1 or E.
  std::optional<Value> enable(Point where, bool usuallyThere) const {
    const std::optional<Value> wired =
        part.flag("enable", usuallyThere && part.version().written >= Version::Number{2, 6, 3, 220})
            ? part.wiredInput(where, 1, "enable")
            : std::nullopt;
    return wired ? std::optional(ops.pull(*wired, ops.ones(1))) : std::nullopt;
  }

  Value whenEnabled(std::optional<Value> enable, Value value) const {
    if (!enable)
      return value;
    if (part.choice("disabled", {part.version().isEvolution() ? "0" : "Z", "0", "Z"}) == "Z")
      return ops.triState(*enable, value);
    return ops.choose(*enable, value, ops.zeros(ops.width(value)));
  }

  /// Sends `data` to the selected line. `where` places each line.
  void distribute(Value data, Value select, std::optional<Value> enable,
                  function_ref<Point(int)> where) const {
    const unsigned width = ops.width(data);
    const Value idle = part.flag("tristate", false) ? ops.floating(width) : ops.zeros(width);
    const Value undefined = anyUndefined(ops, select);
    const Value floating = ops.bitNot(anyError(ops, select));
    for (int index = 0; index < lines; ++index) {
      const Value chosen = ops.taint(ops.equals(select, index), undefined, floating);
      part.output(where(index), whenEnabled(enable, ops.choose(chosen, data, idle)),
                  {"output", index}, kPlexerDelay);
    }
  }
};

bool usuallyHasEnable(const Version &version) {
  return version.dialect != Dialect::Evolution || version.written < Version::Number{3, 7};
}

void lowerMultiplexer(PartBuilder &part) {
  const Plexer mux(part);
  const unsigned width = part.width(1);
  const bool narrow = part.text("size") == "20";
  const int length = narrow ? 20 : mux.lines == 2 ? 30 : 40;
  mux.body({-length, -mux.halfBreadth, length, 2 * mux.halfBreadth});
  SmallVector<Value> arms;
  for (int index = 0; index < mux.lines; ++index)
    arms.push_back(part.input(mux.at(-length, mux.lineOffset(index)), width, {"input", index}));
  const int along = narrow ? -10 : -20;
  const bool isMended = part.version().isHolyCross() || part.version().evolutionSince(3, 9);
  const bool standsOff = narrow && mux.side < 0 && (mux.lines > 2 || !isMended);
  const int across = mux.selectOffset() - (standsOff ? 10 : 0);
  const Value select = part.input(mux.at(along, across), mux.selectBits, "select");
  const auto enable = mux.enable(mux.at(along + 10, across), usuallyHasEnable(part.version()));
  part.output({}, mux.whenEnabled(enable, part.ops().mux(select, arms)), "output", kPlexerDelay);
}

void lowerDemultiplexer(PartBuilder &part) {
  const Plexer demux(part);
  const int length = demux.lines == 2 ? 30 : 40;
  demux.body({0, -demux.halfBreadth, length, 2 * demux.halfBreadth});
  const Value data = part.input({}, part.width(1), "input");
  const Value select = part.input(demux.at(20, demux.selectOffset()), demux.selectBits, "select");
  const auto enable =
      demux.enable(demux.at(10, demux.selectOffset()), usuallyHasEnable(part.version()));
  demux.distribute(data, select, enable,
                   [&](int index) { return demux.at(length, demux.lineOffset(index)); });
}

void lowerDecoder(PartBuilder &part) {
  const Plexer decoder(part);
  const int along = decoder.lines == 2 ? 10 : 20;
  const int middle = -decoder.selectOffset();
  decoder.body({-20, middle - decoder.halfBreadth, along + 20, 2 * decoder.halfBreadth});
  const Value select = part.input({}, decoder.selectBits, "select");
  const auto enable = decoder.enable(decoder.at(-10, 0), true);
  decoder.distribute(part.ops().ones(1), select, enable, [&](int index) {
    return decoder.at(along, middle + decoder.lineOffset(index));
  });
}

void lowerPriorityEncoder(PartBuilder &part) {
  Builder &ops = part.ops();
  // The CS61C fork saves the number of select bits under a name of its own.
  const Plexer encoder(part, part.number("select_enc", 3, 1, 8));
  const int top = -5 * encoder.lines;
  encoder.body({-40, top, 40, 10 * encoder.lines + 10});
  SmallVector<Value> requests;
  for (int index = 0; index < encoder.lines; ++index)
    requests.push_back(part.activeIfOne(encoder.at(-40, top + 10 + 10 * index), {"input", index}));
  const Value enable = part.activeUnlessZero(encoder.at(-20, 10 - top), "enable in");
  const Value found = ops.bitOr(requests);
  Value index = indexOfOne(ops, requests, encoder.selectBits);
  if (part.text("noInputState") != "0")
    index = ops.triState(found, index);
  part.output({}, encoder.whenEnabled(enable, index), "index", kPlexerDelay);
  part.output(encoder.at(-20, top), ops.bitAnd({enable, ops.bitNot(found)}), "enable out",
              kPlexerDelay);
  part.output(encoder.at(0, 10), ops.bitAnd({enable, found}), "group signal", kPlexerDelay);
}

void lowerBitSelector(PartBuilder &part) {
  Builder &ops = part.ops();
  const Plexer selector(part);
  const unsigned width = part.width(8);
  const unsigned group = part.width(1, "group");
  const unsigned selectBits = std::max(1U, llvm::Log2_32_Ceil(llvm::divideCeil(width, group)));
  const bool flipped = selector.facing == Facing::West && part.version().evolutionSince(3, 6);
  selector.body({-30, -15, 30, 30});
  const Value data = part.inputElseZero(selector.at(-30, 0), width, "input");
  const Value select =
      part.input(selector.at(-10, selector.side * (flipped ? -10 : 10)), selectBits, "select");
  SmallVector<Value> arms;
  for (unsigned low = 0; low < group << selectBits; low += group)
    arms.push_back(low < width
                       ? ops.zeroExtend(ops.slice(data, low, std::min(group, width - low)), group)
                       : ops.zeros(group));
  // Even an E on the select input gives x.
  const Value undefined = ops.undefinedBits(select);
  part.output({}, ops.mux(ops.taint(select, undefined, undefined), arms), "output", kPlexerDelay);
}

} // namespace

ArrayRef<PartType> plexerParts() {
  static constexpr PartType kParts[] = {
      {"Multiplexer", lowerMultiplexer}, {"Demultiplexer", lowerDemultiplexer},
      {"Decoder", lowerDecoder},         {"Priority Encoder", lowerPriorityEncoder},
      {"BitSelector", lowerBitSelector},
  };
  return kParts;
}

} // namespace gatec::logisim
