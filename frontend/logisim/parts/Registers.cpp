// The register, the counter, the shift register and the random generator.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {
namespace {

constexpr Bounds kRegisterBody{-30, -20, 30, 40};
constexpr unsigned kRegisterDelay = 8;
constexpr unsigned kShiftDelay = 4;

bool storesUndefined(const Version &version) { return version.evolutionSince(2, 14); }

/// Logisim-ITA's registers and counters can be set to all ones.
void addPreset(PartBuilder &part, RegisterInputs &inputs, unsigned width) {
  const bool isThere = part.version().isIta() && part.version().since(2, 12);
  inputs.load = isThere ? part.activeIfOne({-10, -20}, "preset") : part.ops().zeros(1);
  inputs.loadData = part.ops().ones(width);
}

void lowerRegister(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const bool classic = hasClassicShape(part);
  part.body(classic ? kRegisterBody : Bounds{0, 0, 60, 90});
  RegisterInputs inputs{
      .data = part.input(classic ? Point{-30, 0} : Point{0, 30}, width, "D"),
      .enable = part.activeUnlessZero(classic ? Point{-30, 10} : Point{0, 50}, "enable"),
      .clear = part.activeIfOne(classic ? Point{-10, 20} : Point{30, 90}, "clear")};
  const Clocking clocking = clockInput(part, classic ? Point{-20, 20} : Point{0, 70});
  addPreset(part, inputs, width);
  if (!storesUndefined(part.version())) {
    inputs.enable = ops.bitAnd({inputs.enable, ops.isDefined(inputs.data)});
    inputs.data = ops.assumeDefined(inputs.data);
  }
  std::optional<Value> selected;
  if (part.version().isIta() && part.version().since(2, 11, 5)) {
    selected = chipSelect(part, {-30, -10});
    for (Value *control : {&inputs.enable, &inputs.clear, &inputs.load})
      *control = ops.bitAnd({*control, *selected});
  }
  const Value q = part.labelled(clocking.store(ops, inputs));
  part.output(classic ? Point{} : Point{60, 30}, selected ? ops.triState(*selected, q) : q, "Q",
              kRegisterDelay);
}

/// What a counter's control pins ask for. `load` wins over `count`.
struct CounterControls {
  Value load = kNoValue;
  Value count = kNoValue;
  Value up = kNoValue;
};

CounterControls counterControls(PartBuilder &part, bool classic) {
  Builder &ops = part.ops();
  const Version &version = part.version();
  const Value load = part.activeIfOne(classic ? Point{-30, -10} : Point{0, 30}, "load");
  if (version.isEvolution())
    return {load, part.activeUnlessZero(classic ? Point{-30, 10} : Point{0, 70}, "count"),
            part.activeUnlessZero(classic ? Point{-20, -20} : Point{0, 50}, "up")};
  if (version.isIta() && version.since(2, 14, 3) && part.text("behavior") != "old") {
    const Value enable = part.activeUnlessZero({-20, -20}, "enable");
    return {ops.bitAnd({load, enable}), enable, ops.bitNot(part.activeIfOne({-30, 10}, "down"))};
  }
  // Loading and counting at once counts down.
  const Value count = part.activeUnlessZero({-30, 10}, "count");
  return {ops.bitAnd({load, ops.bitNot(count)}), count, ops.bitNot(ops.bitAnd({load, count}))};
}

/// A value over the maximum is masked by it.
Value counterLoadValue(PartBuilder &part, Value data, uint64_t most) {
  Builder &ops = part.ops();
  const unsigned width = ops.width(data);
  const bool usesLongs = part.version().evolutionSince(3, 3, 1);
  const Value limit = ops.constant(most, width);
  Value value = ops.assumeDefined(data);
  if (most != lowMask(width)) {
    const Value over =
        ops.binary(width == 32 && !usesLongs ? Op::SignedLess : Op::Less, limit, value);
    value = ops.choose(over, ops.bitAnd({value, limit}), value);
  }
  const Value ifUndefined = usesLongs                         ? limit
                            : storesUndefined(part.version()) ? data
                                                              : ops.zeros(width);
  return ops.choose(ops.isDefined(data), value, ifUndefined);
}

void lowerCounter(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const uint64_t most = part.bits("max", 0xff) & lowMask(width);
  const StringRef onGoal = part.choice("ongoal", {"wrap", "stay", "continue", "load"});
  const bool classic = hasClassicShape(part);
  const int right = 190 + (static_cast<int>(width) - 8) / 5 * 10;
  const int dataY = width == 1 ? 120 : 110;
  part.body(classic ? kRegisterBody : Bounds{0, 0, right, 110 + 20 * static_cast<int>(width)});
  const Value data = part.inputElseZero(classic ? Point{-30, 0} : Point{0, dataY}, width, "D");
  const Clocking clocking = edgeInput(part, classic ? Point{-20, 20} : Point{0, 80});
  const Value clear = part.activeIfOne(classic ? Point{-10, 20} : Point{0, 20}, "clear");
  const CounterControls controls = counterControls(part, classic);

  const Value q = ops.wire(width);
  const Value one = ops.constant(1, width);
  const Value zero = ops.zeros(width);
  const Value limit = ops.constant(most, width);
  const Value loaded = counterLoadValue(part, data, most);
  const Value atGoal = ops.isOne(ops.binary(Op::Equal, q, ops.choose(controls.up, limit, zero)));
  const Value higher = ops.binary(Op::Add, q, one);
  Value next = ops.choose(controls.up, higher, ops.binary(Op::Sub, q, one));
  if (onGoal == "stay" || onGoal == "load")
    next = ops.choose(atGoal, onGoal == "stay" ? q : loaded, next);
  else if (onGoal == "wrap" && most != lowMask(width))
    next = ops.choose(atGoal, ops.choose(controls.up, zero, limit), next);

  RegisterInputs inputs{
      .data = ops.choose(controls.load, loaded, next),
      .enable = ops.bitOr({controls.load, ops.bitAnd({controls.count, ops.isDefined(q)})}),
      .clear = clear};
  addPreset(part, inputs, width);
  ops.connect(q, part.labelled(clocking.store(ops, inputs)));
  part.output(classic ? Point{} : Point{right, dataY}, q, "Q", kRegisterDelay);
  part.output(classic ? Point{0, 10} : Point{right, 50},
              ops.bitAnd({atGoal, ops.bitNot(ops.bitOr({clear, inputs.load}))}), "carry",
              kRegisterDelay);
}

void lowerShiftRegister(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(1);
  const int length = part.number("length", 8, 1, 64);
  const bool parallel = part.flag("parallel", true);
  const bool classic = hasClassicShape(part);
  const int right = !classic ? 120 : parallel ? 20 + 10 * length : 30;
  part.body(classic ? Bounds{0, -20, right, 40} : Bounds{0, 0, right, 80 + 20 * length});
  Value stage = part.input(classic ? Point{} : Point{0, 80}, width, "input");
  const Clocking clocking = edgeInput(part, classic ? Point{0, 10} : Point{0, 50});
  const Value clear = part.activeIfOne(classic ? Point{10, 20} : Point{0, 20}, "clear");
  const Value load =
      parallel ? part.activeIfOne(classic ? Point{10, -20} : Point{0, 30}, "load") : ops.zeros(1);
  const Value enable =
      ops.bitOr({load, part.activeUnlessZero(classic ? Point{0, -10} : Point{0, 40}, "shift")});
  // Evolution 3 draws a port for the last stage of the small box, but never drives it.
  const bool drivesLast = !part.version().evolutionSince(3, 0) || part.version().since(4, 0);

  for (int index = 0; index < length; ++index) {
    const Point in = classic ? Point{20 + 10 * index, -20} : Point{0, 90 + 20 * index};
    const Value data =
        parallel ? ops.choose(load, part.input(in, width, {"input", index}), stage) : stage;
    stage = part.labelled(clocking.store(ops, {.data = data, .enable = enable, .clear = clear}));
    const bool isLast = index == length - 1;
    if (parallel && (classic || !isLast))
      part.output(classic ? Point{in.x, 20} : Point{right, in.y},
                  isLast && !drivesLast ? ops.floating(width) : stage, {"output", index},
                  kShiftDelay);
  }
  part.output({right, classic ? 0 : 70 + 20 * length}, stage, "output", kShiftDelay);
}

/// Java's generator. A seed of 0 means the time of day, for which a fixed seed stands in.
void lowerRandom(PartBuilder &part) {
  constexpr uint64_t kMultiplier = 0x5DEECE66D;
  constexpr unsigned kStateWidth = 48;
  Builder &ops = part.ops();
  const int given = part.number("seed", 0, INT_MIN, INT_MAX);
  const uint64_t seed = given ? static_cast<uint64_t>(given) : kMultiplier;
  const bool iec = !hasClassicShape(part);
  auto at = [&](Point logisim, Point evolution, Point symbol) {
    return iec ? symbol : part.version().isEvolution() ? evolution : logisim;
  };
  part.body(Bounds::between(at({-30, -20}, {}, {}), at({0, 20}, {40, 40}, {80, 90})));
  const Clocking clocking = edgeInput(part, at({-30, -10}, {10, 40}, {0, 50}));
  const Value step = part.activeUnlessZero(at({-30, 10}, {0, 30}, {0, 40}), "next");
  const Value reset = part.activeIfOne(at({-20, 20}, {30, 40}, {0, 30}), "reset");
  auto seeded = [&](Value data) {
    const unsigned bits = ops.width(data);
    return clocking.store(ops, {.data = data,
                                .enable = step,
                                .load = reset,
                                .loadData = ops.constant(seed, bits),
                                .initial = seed & lowMask(bits)});
  };
  const Value state = ops.wire(kStateWidth);
  const Value product = ops.binary(Op::Mul, state, ops.constant(kMultiplier, kStateWidth));
  const Value next = ops.binary(Op::Add, product, ops.constant(11, kStateWidth));
  ops.connect(state, seeded(next));
  const Value shown = seeded(ops.signExtend(ops.slice(next, 12, 32), part.width(8)));
  part.output(at({}, {40, 20}, {80, 80}), part.labelled(shown), "Q", kShiftDelay);
}

} // namespace

ArrayRef<PartType> registerParts() {
  static constexpr PartType kParts[] = {
      {"Register", lowerRegister},
      {"Counter", lowerCounter},
      {"Shift Register", lowerShiftRegister},
      {"Random", lowerRandom},
  };
  return kParts;
}

} // namespace gatec::logisim
