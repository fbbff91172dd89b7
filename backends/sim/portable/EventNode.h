#pragma once

#include "ir/portable/Arithmetic.h"
#include "ir/portable/Word.h"

namespace gatec {

/// A cell of a flat netlist, as the event-driven engine holds it.
struct EventNode {
  Op op;
  uint8_t width;
  Trigger trigger;
  uint32_t operandCount;
  const uint32_t *operands;
  uint64_t parameter;
};

/// The four-valued result of a node that has no state and reads no memory. Beneath an undefined
/// bit, `value` here holds what the plain operation gives, since a Taint may uncover it.
/// Returning a Word through memory would take a third of the engine's time.
[[gnu::always_inline]] inline Word evaluate(const EventNode &node, const EventNode *nodes,
                                            const Word *values) {
  const uint32_t *operand = node.operands;
  const uint32_t *const end = operand + node.operandCount;
  const uint64_t mask = lowMask(node.width);
  if (operand == end)
    return node.op == Op::Bus ? Word::allFloating(node.width) : Word{node.parameter};
  Word a = values[*operand];
  auto second = [&] { return values[operand[1]]; };
  auto replace = [&](uint64_t where) {
    const Word b = second();
    return Word{(a.value & ~where) | (b.value & where),
                (a.undefined & ~where) | (b.undefined & where), b.floating & where};
  };

  switch (node.op) {
  case Op::Wire: return a;
  case Op::Slice:
    return {a.value >> node.parameter & mask, a.undefined >> node.parameter & mask,
            a.floating >> node.parameter & mask};
  case Op::Concat:
    for (unsigned low = nodes[*operand].width; ++operand != end; low += nodes[*operand].width) {
      const Word &b = values[*operand];
      a = {a.value | b.value << low, a.undefined | b.undefined << low,
           a.floating | b.floating << low};
    }
    return a;
  case Op::SignExtend: {
    auto extend = [&](uint64_t rail) { return toSigned(rail, nodes[*operand].width) & mask; };
    return {extend(a.value), extend(a.undefined), extend(a.floating)};
  }
  case Op::Not: return {a.value ^ mask, a.undefined};
  case Op::And:
  case Op::Or: {
    // By De Morgan, an AND is an OR of inverted words.
    const uint64_t flip = node.op == Op::And ? mask : 0;
    uint64_t any = 0, decided = 0, undefined = 0;
    for (; operand != end; ++operand) {
      const Word &b = values[*operand];
      any |= b.value ^ flip;
      decided |= (b.value ^ flip) & ~b.undefined;
      undefined |= b.undefined;
    }
    return {any ^ flip, undefined & ~decided};
  }
  case Op::Xor:
    while (++operand != end)
      a = {a.value ^ values[*operand].value, a.undefined | values[*operand].undefined};
    return a;
  case Op::Mux: {
    const Word &arm = values[operand[1 + a.value]];
    return a.undefined ? Word{arm.value, mask, a.undefined == a.floating ? mask : 0} : arm;
  }
  case Op::TriState:
    return a.value && !a.undefined ? second() : Word{second().value, mask, a.undefined ? 0 : mask};
  case Op::Bus: {
    uint64_t high = 0, low = 0, error = 0, floating = mask;
    for (; operand != end; ++operand) {
      const Word &b = values[*operand];
      high |= b.value & ~b.floating;
      low |= ~b.value & ~b.floating;
      error |= b.undefined & ~b.floating;
      floating &= b.floating;
    }
    return {high, error | (high & low) | floating, floating};
  }
  case Op::Pull: return replace(a.floating);
  case Op::OrElse: return replace(a.undefined);
  case Op::Undefined: return {a.undefined};
  case Op::Floating: return {a.floating};
  case Op::Taint: return {a.value, second().value, second().value & values[operand[2]].value};
  default:
    return {calculate(node.op, a.value, second().value, nodes[*operand].width) & mask,
            a.undefined | second().undefined ? mask : 0};
  }
}

} // namespace gatec
