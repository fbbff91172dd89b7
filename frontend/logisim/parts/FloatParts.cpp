// Logisim-evolution's floating-point parts. It computes in Java's doubles and then narrows the
// result. For a single sum, product, quotient or root that is the same as rounding once.

#include "frontend/floating/Number.h"
#include "frontend/logisim/parts/Parts.h"

namespace gatec::logisim {
namespace {

using floating::Format;
using floating::Number;
using floating::Rounding;

constexpr Point kFloatOnly{-40, 0}, kFloatUpper{-40, -10}, kFloatLower{-40, 10};

Format formatOf(PartBuilder &part, StringRef attribute = "fpwidth") {
  part.choice(attribute, {"32", "64", "16", "8"});
  return {static_cast<unsigned>(part.number(attribute, 32, 8, 64))};
}

Rounding roundingOf(PartBuilder &part) {
  const StringRef mode = part.choice("mode", {"round", "ceil", "floor", "rint", "truncate"});
  return mode == "round"   ? Rounding::HalfUp
         : mode == "ceil"  ? Rounding::Ceiling
         : mode == "floor" ? Rounding::Floor
         : mode == "rint"  ? Rounding::HalfEven
                           : Rounding::TowardZero;
}

/// What the parts share: the box, the format of the result, and the handling of NaN.
class FloatPart : public floating::Arithmetic {
public:
  explicit FloatPart(PartBuilder &part, StringRef attribute = "fpwidth")
      : Arithmetic(part.ops()), part(part), ops(part.ops()), format(formatOf(part, attribute)),
        delay(format.width + 2) {
    part.body(kArithmeticBody);
  }

  /// An input with any x or E in it reads as NaN.
  Value bits(Point at, PortName name, Format from) {
    const Value raw = part.input(at, from.width, name);
    const Value defined = ops.isDefined(raw);
    return operands.emplace_back(
        ops.mux(defined, {ops.constant(from.quietNan(), from.width), ops.assumeDefined(raw)}));
  }
  Value bits(Point at, PortName name) { return bits(at, name, format); }
  Number number(Point at, PortName name) { return unpack(bits(at, name)); }

  /// Rounds as Java does: to a double, then to a float, then further.
  Number narrowed(Number a) {
    for (const Format step : {Format{64}, Format{32}})
      if (step.width > format.width && a.significand.width() > step.fractionBits() + 1)
        a = unpack(pack(a, step));
    return a;
  }

  void output(Point at, PortName name, const Number &a) {
    output(at, name, pack(a, format), a.nan);
  }
  void output(Point at, PortName name, Value word, Value nan) {
    part.output(at, ops.choose(nan, nanResult(), word), name, delay);
  }
  void error(Value nan) { part.output({-20, 20}, nan, "error", delay); }
  void result(const Number &a) {
    output({0, 0}, "result", a);
    error(a.nan);
  }

  PartBuilder &part;
  Builder &ops;
  const Format format;
  unsigned delay;
  SmallVector<Value, 3> operands;

private:
  /// Java has one NaN of 32 bits and one of 64. Narrower ones show what the processor made: on
  /// x86 the first operand that was a NaN, or else a negative one.
  Value nanResult() {
    Value nan = ops.constant(format.quietNan(), format.width);
    if (format.width >= 32)
      return nan;
    const Value quiet = nan;
    nan = ops.constant(format.quietNan() | uint64_t{1} << (format.width - 1), format.width);
    for (Value operand : llvm::reverse(operands)) {
      const Number from = unpack(operand);
      const floating::Wide fraction(
          ops, ops.slice(operand, 0, Format{ops.width(operand)}.fractionBits()));
      const Value payload = fraction.paddedTo(64).top(format.fractionBits()).value();
      const Value kept = ops.concat({ops.zeroExtend(payload, format.width - 1), from.negative});
      nan = ops.choose(from.nan, ops.bitOr({quiet, kept}), nan);
    }
    return nan;
  }
};

template <bool subtracts>
void lowerFloatAdder(PartBuilder &part) {
  FloatPart fp(part);
  const Number a = fp.number(kFloatUpper, "a"), b = fp.number(kFloatLower, "b");
  fp.result(fp.add(a, subtracts ? fp.negate(b) : b));
}

void lowerFloatMultiplier(PartBuilder &part) {
  FloatPart fp(part);
  const Number a = fp.number(kFloatUpper, "a"), b = fp.number(kFloatLower, "b");
  Number product = fp.multiply(a, b);
  if (part.choice("multiplyMode", {"multiply", "fusedMultiplyAdd"}) != "multiply") {
    // The sum is rounded to a double first, so it needs a double's digits whatever the format.
    product.significand = product.significand.paddedTo(std::max(product.significand.width(), 53U));
    product = fp.narrowed(fp.add(product, fp.number({-20, -20}, "addend")));
  }
  fp.result(product);
}

void lowerFloatDivider(PartBuilder &part) {
  FloatPart fp(part);
  const Number a = fp.number(kFloatUpper, "dividend"), b = fp.number(kFloatLower, "divisor");
  fp.result(fp.divide(a, b));
  if (part.version().evolutionSince(4, 1))
    fp.output({-10, 20}, "remainder", part.isMeasuring() ? a : fp.remainder(a, b));
}

void lowerFloatSquareRoot(PartBuilder &part) {
  FloatPart fp(part);
  fp.result(fp.squareRoot(fp.number(kFloatOnly, "input")));
}

template <bool negates>
void lowerFloatSign(PartBuilder &part) {
  FloatPart fp(part);
  Builder &ops = part.ops();
  const Value a = fp.bits(kFloatOnly, "input"), nan = fp.unpack(a).nan;
  const unsigned top = fp.format.width - 1;
  const Value changed =
      ops.concat({ops.slice(a, 0, top), negates ? ops.bitNot(ops.bit(a, top)) : ops.zeros(1)});
  if (!negates)
    fp.operands = {changed};
  fp.output({0, 0}, "result", changed, nan);
  fp.error(nan);
}

/// Whether `a` comes before `b`, where -0 comes before +0.
Value floatPrecedes(Builder &ops, Value a, Value b) {
  const unsigned top = ops.width(a) - 1;
  const Value bothNegative = ops.bitAnd({ops.bit(a, top), ops.bit(b, top)});
  return ops.mux(bothNegative,
                 {ops.binary(Op::SignedLess, a, b), ops.binary(Op::SignedLess, b, a)});
}

void lowerFloatComparator(PartBuilder &part) {
  FloatPart fp(part);
  Builder &ops = part.ops();
  const Value a = fp.bits(kFloatUpper, "a"), b = fp.bits(kFloatLower, "b");
  const Value nan = ops.bitOr({fp.unpack(a).nan, fp.unpack(b).nan});
  const Value bothZero = ops.equals(ops.slice(ops.bitOr({a, b}), 0, fp.format.width - 1), 0);
  const Value same = ops.bitOr({ops.binary(Op::Equal, a, b), bothZero});
  const Value differ = ops.bitNot(ops.bitOr({nan, same})), less = floatPrecedes(ops, a, b);
  part.output({0, -10}, ops.bitAnd({differ, ops.bitNot(less)}), "greater", fp.delay);
  part.output({0, 0}, ops.bitAnd({same, ops.bitNot(nan)}), "equal", fp.delay);
  part.output({0, 10}, ops.bitAnd({differ, less}), "less", fp.delay);
  fp.error(nan);
}

void lowerFloatMinMax(PartBuilder &part) {
  FloatPart fp(part);
  Builder &ops = part.ops();
  const Value a = fp.bits(kFloatUpper, "a"), b = fp.bits(kFloatLower, "b");
  const Value nan = ops.bitOr({fp.unpack(a).nan, fp.unpack(b).nan}),
              less = floatPrecedes(ops, a, b);
  fp.output({0, -10}, "minimum", ops.choose(less, a, b), nan);
  fp.output({0, 10}, "maximum", ops.choose(less, b, a), nan);
  fp.error(nan);
}

void lowerFloatRound(PartBuilder &part) {
  FloatPart fp(part);
  const Rounding rounding = roundingOf(part);
  const Number a = fp.number(kFloatOnly, "input");
  Number whole = fp.roundToWhole(a, rounding);
  // These two go by way of a Java long.
  if (rounding == Rounding::HalfUp || rounding == Rounding::TowardZero)
    whole = fp.fromInteger(fp.toInteger(whole), true);
  fp.output({0, 0}, "result", whole);
  fp.error(a.nan);
}

void lowerFloatClassifier(PartBuilder &part) {
  FloatPart fp(part);
  Builder &ops = part.ops();
  part.body({-40, -40, 40, 80});
  // An input with x or E in it counts as all ones, which is a negative NaN.
  const Value raw = part.input(kFloatOnly, fp.format.width, "input"), defined = ops.isDefined(raw);
  const Value bits = ops.mux(defined, {ops.ones(fp.format.width), ops.assumeDefined(raw)});
  const Number a = fp.unpack(bits);
  const Value zero = ops.equals(ops.slice(bits, 0, fp.format.width - 1), 0);
  const Value tiny =
      ops.equals(ops.slice(bits, fp.format.fractionBits(), fp.format.exponentBits()), 0);
  part.output({0, -30}, a.negative, "negative", fp.delay);
  part.output({0, -20}, zero, "zero", fp.delay);
  part.output({0, -10}, ops.bitAnd({tiny, ops.bitNot(zero)}), "subnormal", fp.delay);
  part.output({0, 0}, ops.bitNot(ops.bitOr({tiny, a.infinite, a.nan})), "normal", fp.delay);
  part.output({0, 10}, a.infinite, "infinite", fp.delay);
  part.output({0, 30}, a.nan, "NaN", fp.delay);
}

void lowerFloatToFloat(PartBuilder &part) {
  FloatPart fp(part, "fpwidthout");
  fp.result(fp.narrowed(fp.unpack(fp.bits(kFloatOnly, "input", formatOf(part, "fpwidthin")))));
}

void lowerFloatToInteger(PartBuilder &part) {
  FloatPart fp(part);
  const unsigned width = part.width(8);
  const Number a = fp.number(kFloatOnly, "input");
  const Value whole = fp.toInteger(fp.roundToWhole(a, roundingOf(part)));
  fp.delay = width + 2;
  part.output({0, 0}, part.ops().slice(whole, 0, width), "result", fp.delay);
  fp.error(a.nan);
}

void lowerIntegerToFloat(PartBuilder &part) {
  FloatPart fp(part);
  Builder &ops = part.ops();
  const Value raw = part.input(kFloatOnly, part.width(8), "input");

  Number a = fp.narrowed(fp.fromInteger(ops.assumeDefined(raw), isSigned(part, true)));
  a.nan = ops.bitNot(ops.isDefined(raw));
  fp.delay = ops.width(raw) + 2;
  part.output({0, 0}, fp.pack(a, fp.format), "result", fp.delay);
  fp.error(a.nan);
}

void refuseTranscendental(PartBuilder &part) {
  part.refuse("cannot be compiled exactly, because its last bits depend on the Java runtime");
}

constexpr PartType kFloatParts[] = {
    {"FPAdder", lowerFloatAdder<false>},
    {"FPSubtractor", lowerFloatAdder<true>},
    {"FPMultiplier", lowerFloatMultiplier},
    {"FPDivider", lowerFloatDivider},
    {"FPSquareRoot", lowerFloatSquareRoot},
    {"FPNegator", lowerFloatSign<true>},
    {"FPAbsolute", lowerFloatSign<false>},
    {"FPComparator", lowerFloatComparator},
    {"FPMinMax", lowerFloatMinMax},
    {"FPRound", lowerFloatRound},
    {"FPClassificator", lowerFloatClassifier},
    {"FPToFP", lowerFloatToFloat},
    {"FPToInt", lowerFloatToInteger},
    {"IntToFP", lowerIntegerToFloat},
    {"FPExponentiator", refuseTranscendental},
    {"FPLogarithm", refuseTranscendental},
    {"FPTrigonometry", refuseTranscendental},
};

} // namespace

ArrayRef<PartType> floatParts() { return kFloatParts; }

} // namespace gatec::logisim
