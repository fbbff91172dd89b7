// The parts of Logisim's Arithmetic library that move, count and find bits.

#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::logisim {
namespace {

/// The width of a number from 0 to `count - 1`.
unsigned indexWidth(unsigned count) { return std::max(1U, llvm::Log2_32_Ceil(count)); }

Value shiftBy(Builder &ops, StringRef kind, Value a, Value distance) {
  if (kind == "ll" || kind == "lr" || kind == "ar")
    return ops.binary(kind == "ll"   ? Op::ShiftLeft
                      : kind == "lr" ? Op::ShiftRight
                                     : Op::SignedShiftRight,
                      a, distance);
  const unsigned bits = ops.width(distance) + 1;
  const Value size = ops.constant(ops.width(a), bits);
  Value forth = ops.zeroExtend(distance, bits);
  if (ops.width(a) != 1U << ops.width(distance)) {
    const Value beyond = ops.binary(Op::Sub, forth, size);
    forth = ops.choose(ops.binary(Op::Less, forth, size), forth, beyond);
  }
  const Value back = ops.binary(Op::Sub, size, forth);
  return ops.bitOr({ops.binary(Op::ShiftLeft, a, kind == "rl" ? forth : back),
                    ops.binary(Op::ShiftRight, a, kind == "rl" ? back : forth)});
}

/// Undefined data bits move like any others. An undefined distance gives all E.
void lowerShifter(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const StringRef kind = part.choice("shift", {"ll", "lr", "ar", "rl", "rr"});
  part.body(kArithmeticBody);
  const std::optional<Value> wired = part.wiredInput({-40, -10}, width, "input");
  const Value distance = part.input({-40, 10}, indexWidth(width), "distance");
  const Value a = wired ? *wired : ops.floating(width);
  const Value lost = !wired && part.version().hasNewSimulator()
                         ? ops.ones(width)
                         : ops.repeat(anyUndefined(ops, distance), width);
  const Value shifted = shiftBy(ops, kind, a, distance);
  const Value undefined = ops.bitOr({shiftBy(ops, kind, ops.undefinedBits(a), distance), lost});
  const Value floating =
      ops.bitAnd({shiftBy(ops, kind, ops.floatingBits(a), distance), ops.bitNot(lost)});
  part.output({}, ops.taint(shifted, undefined, floating), "output", 3 * width);
}

/// Adds the bits in a balanced tree.
Value countOnes(Builder &ops, ArrayRef<Value> bits) {
  if (bits.size() == 1)
    return bits.front();
  const unsigned width = indexWidth(bits.size() + 1);
  const Value low = ops.zeroExtend(countOnes(ops, bits.take_front(bits.size() / 2)), width);
  const Value high = ops.zeroExtend(countOnes(ops, bits.drop_front(bits.size() / 2)), width);
  return ops.binary(Op::Add, low, high);
}

/// A bit of the count is E if it is not the same for every value of the undefined inputs.
void lowerBitAdder(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const int count = part.number("inputs", 1, 1, 64);
  const int top = count == 2 ? -10 : (count - 1) / 2 * -10;
  part.body({-40, count < 4 ? -20 : top - 5, 40, std::max(40, 10 * count)});
  SmallVector<Value> ones;
  SmallVector<Value> unknown;
  for (int index = 0; index < count; ++index) {
    const Value input = part.inputElseZero({-40, top + index * (count == 2 ? 20 : 10)}, width,
                                           {"input", index + 1});
    for (unsigned bit = 0; bit < width; ++bit) {
      ones.push_back(ops.isOne(ops.bit(input, bit)));
      unknown.push_back(ops.undefinedBits(ops.bit(input, bit)));
    }
  }
  const Value least = countOnes(ops, ones);
  const unsigned bits = ops.width(least);
  Value unsure = ops.bitXor({least, ops.binary(Op::Add, least, countOnes(ops, unknown))});
  for (unsigned reach = 1; reach < bits; reach *= 2)
    unsure = ops.bitOr({unsure, ops.binary(Op::ShiftRight, unsure, ops.constant(reach, 8))});
  part.output({}, ops.taint(least, unsure, ops.zeros(bits)), "count", bits);
}

/// Both outputs are E if the search meets an undefined bit first.
void lowerBitFinder(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  const StringRef type = part.choice("type", {"low1", "high1", "low0", "high0"});
  const bool fromBelow = type.startswith("low");
  part.body(kArithmeticBody);
  const Value bare = part.version().hasNewSimulator()
                         ? ops.constant(type.endswith("1") ? 0 : ~uint64_t{0}, width)
                         : ops.floating(width);
  const Value input = part.wiredInput({-40, 0}, width, "input").value_or(bare);
  const Value hits = type.endswith("1") ? ops.isOne(input) : isZero(ops, input);
  const Value undefined = ops.undefinedBits(input);
  const Value lost =
      fromBelow ? ops.any(ops.bitAnd({undefined, lowestOne(ops, ops.bitOr({hits, undefined}))}))
                : ops.binary(Op::Less, hits, undefined);
  SmallVector<Value> bits;
  for (unsigned bit = 0; bit < width; ++bit)
    bits.push_back(ops.bit(hits, bit));
  const unsigned size = indexWidth(width);
  part.output({}, spoil(ops, indexOfOne(ops, bits, size, fromBelow), lost, lost), "index", size);
  part.output({-20, 20}, spoil(ops, ops.any(hits), lost, lost), "present", size);
}

} // namespace

ArrayRef<PartType> bitParts() {
  static constexpr PartType kParts[] = {
      {"Shifter", lowerShifter},
      {"BitAdder", lowerBitAdder},
      {"BitFinder", lowerBitFinder},
  };
  return kParts;
}

} // namespace gatec::logisim
