#include "tests/support/RandomDesign.h"

#include "ir/Builder.h"
#include "ir/Verifier.h"

#include <random>

namespace gatec::test {
namespace {

class RandomModule {
public:
  RandomModule(Design &design, Module &module, std::mt19937_64 &random,
               const RandomDesignOptions &options)
      : design(design), ops(module), random(random), options(options) {}

  void build() {
    for (unsigned index = 0; index < 4; ++index)
      offer(ops.input({.name = formatv("in{0}", index), .width = index ? someWidth() : 1}));
    std::vector<Value> stored;
    if (options.state) {
      clock = delayed(ops.input({.name = "clk", .kind = kClockKind}));
      if (options.races)
        pool.push_back(clock);
      for (unsigned index = 0; index < 4; ++index)
        offer(stored.emplace_back(ops.wire(someWidth())));
      memory = ops.addMemory({"ram", 3, someWidth()});
    }
    for (unsigned index = 0; index < options.cells; ++index)
      offer(someCell(someWidth()));
    for (Value wire : stored)
      ops.connect(wire, someState(ops.width(wire)));
    if (options.state)
      addWrites();
    for (unsigned index = 0; index < 4; ++index)
      ops.output({.name = formatv("out{0}", index)},
                 index < 2 ? pool[pool.size() - 1 - index] : pool[below(pool.size())]);
  }

private:
  unsigned below(unsigned end) { return random() % end; }
  unsigned someWidth() { return below(3) ? 1 + below(options.maxWidth) : 1; }
  Value delayed(Value value) { return options.races ? ops.delay(value, 1 + below(3)) : value; }
  void offer(Value value) { pool.push_back(delayed(value)); }

  Value pick(unsigned width) {
    if (below(10) == 0)
      return ops.constant(below(2) ? random() : -uint64_t{below(2)}, width);
    const Value value = pool[below(pool.size())];
    if (ops.width(value) >= width)
      return ops.slice(value, below(ops.width(value) - width + 1), width);
    return below(2) ? ops.signExtend(value, width)
                    : ops.concat({value, pick(width - ops.width(value))});
  }

  std::vector<Value> picks(unsigned count, unsigned width) {
    std::vector<Value> values;
    while (values.size() < count)
      values.push_back(pick(width));
    return values;
  }

  Op between(Op first, Op last) {
    const auto low = static_cast<unsigned>(first);
    return static_cast<Op>(low + below(static_cast<unsigned>(last) - low + 1));
  }

  Value someCell(unsigned width) {
    if (options.fourValued && below(4) == 0)
      return someFourValuedCell(width);
    if (options.hierarchy && !design.modules.empty() && below(12) == 0)
      return someInstanceOutput();
    if (options.state && below(12) == 0)
      return ops.readMemory(memory, pick(3));
    if (const unsigned kind = below(8); kind < 4) {
      const Op op = between(Op::Not, Op::Xor);
      return ops.make(op, width, picks(op == Op::Not ? 1 : 2 + below(2), width));
    } else if (kind < 6) {
      const Value select = pick(1 + below(2));
      return ops.mux(select, picks(1 << ops.width(select), width));
    }
    const Op op = between(Op::Add, Op::SignedShiftRight);
    const Value a = pick(width);
    return ops.binary(op, a, pick(isShift(op) ? 1 + below(7) : width));
  }

  Value someFourValuedCell(unsigned width) {
    const Value a = pick(width);
    switch (const Op op = between(Op::TriState, Op::Taint)) {
    case Op::TriState: return ops.triState(pick(1), a);
    case Op::Bus: {
      const Value first = ops.triState(pick(1), a);
      const Value enable = pick(1);
      return ops.bus({first, ops.triState(enable, pick(width))});
    }
    case Op::Undefined:
    case Op::Floating: return ops.make(op, width, {a});
    case Op::Taint: {
      const Value spoilt = ops.bitOr({ops.undefinedBits(a), ops.isOne(pick(width))});
      return ops.taint(a, spoilt, ops.isOne(pick(width)));
    }
    default: return ops.make(op, width, {a, pick(width)});
    }
  }

  Value someInstanceOutput() {
    const Module &child = design.modules.front();
    std::vector<Value> arguments;
    for (const ModulePort &port : child.ports)
      if (port.isInput())
        arguments.push_back(port.isClock() ? clock : pick(port.width));
    const unsigned port = child.ports.size() - 1 - below(4);
    return ops.instanceOutput(ops.instance(0, arguments), port, child.ports[port].width);
  }

  bool oddly() { return options.races && below(4) == 0; }
  Value someClock() { return oddly() ? pick(1) : oddly() ? ops.bitAnd({clock, pick(1)}) : clock; }
  Trigger someEdge() { return below(4) ? Trigger::Rising : Trigger::Falling; }
  Value rarely() { return oddly() ? ops.bitAnd(picks(2, 1)) : ops.zeros(1); }

  Value latchOfGates(Value enable, Value data) {
    const unsigned width = ops.width(data);
    auto nand = [&](Value a, Value b) { return ops.delay(ops.bitNot(ops.bitAnd({a, b})), 1); };
    const Value open = ops.repeat(enable, width);
    const Value held = ops.wire(width);
    const Value set = nand(ops.isOne(data), open);
    ops.connect(held, nand(set, nand(nand(set, open), held)));
    return held;
  }

  Value someState(unsigned width) {
    const Value data = pick(width);
    if (options.loops && below(2))
      return latchOfGates(someClock(), data);
    if (oddly())
      return ops.latch(someClock(), data);
    return ops.flipFlop({someClock(), data, pick(1), rarely(), rarely(), pick(width), someEdge(),
                         below(2) ? 0 : random() & lowMask(width)});
  }

  void addWrites() {
    const unsigned width = ops.module.memories[memory].dataWidth;
    ops.writeMemory(memory,
                    {someClock(), pick(1), pick(3), pick(width), below(2) ? kNoValue : pick(width),
                     oddly() ? Trigger::Level : someEdge()});
    ops.clearMemory(memory, rarely());
  }

  Design &design;
  Builder ops;
  std::mt19937_64 &random;
  const RandomDesignOptions &options;
  std::vector<Value> pool;
  Value clock = kNoValue;
  unsigned memory = 0;
};

} // namespace

Design randomDesign(unsigned seed, const RandomDesignOptions &options) {
  std::mt19937_64 random(seed);
  Design design;
  for (const bool isTop : {false, true}) {
    if (!isTop && !options.hierarchy)
      continue;
    Module module{formatv("{0}{1}", isTop ? "random" : "inner", seed)};
    RandomModule(design, module, random, options).build();
    design.modules.push_back(std::move(module));
  }
  verify(design);
  return design;
}

} // namespace gatec::test
