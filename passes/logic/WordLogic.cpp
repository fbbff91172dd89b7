#include "passes/logic/WordLogic.h"

namespace gatec {
namespace {

class WordGates {
public:
  explicit WordGates(LogicGraph &graph) : graph(graph) {}

  Bits choose(Signal condition, const Bits &ifOne, Bits ifZero) {
    for (size_t bit = 0; bit < ifZero.size(); ++bit)
      ifZero[bit] = graph.addMux(condition, ifOne[bit], ifZero[bit]);
    return ifZero;
  }

  /// Leaves the carry out in `carry`.
  Bits add(Bits a, const Bits &b, Signal &carry) {
    for (size_t bit = 0; bit < a.size(); ++bit) {
      const Signal half = graph.addXor(a[bit], b[bit]);
      const Signal generated = graph.addAnd(a[bit], b[bit]);
      a[bit] = graph.addXor(half, carry);
      carry = graph.addOr(generated, graph.addAnd(half, carry));
    }
    return a;
  }

  Bits subtract(const Bits &a, Bits b, Signal &fits) {
    for (Signal &bit : b)
      bit = ~bit;
    fits = Signal::constant(true);
    return add(a, b, fits);
  }

  Bits multiply(const Bits &a, const Bits &b, size_t width) {
    Bits product(width);
    for (size_t row = 0; row < b.size(); ++row) {
      Bits term(width);
      for (size_t bit = 0; bit < a.size() && row + bit < width; ++bit)
        term[row + bit] = graph.addAnd(a[bit], b[row]);
      Signal carry;
      product = add(product, term, carry);
    }
    return product;
  }

  /// Long division; returns the quotient and the remainder.
  std::pair<Bits, Bits> divide(const Bits &a, Bits b) {
    Bits quotient(a.size());
    Bits rest(a.size());
    b.emplace_back();
    for (size_t bit = a.size(); bit-- > 0;) {
      rest.insert(rest.begin(), a[bit]);
      const Bits reduced = subtract(rest, b, quotient[bit]);
      rest = choose(quotient[bit], reduced, rest);
      // The remainder never outgrows the digits brought down so far.
      rest.resize(a.size() - bit);
      rest.resize(a.size());
    }
    return {quotient, rest};
  }

  Signal equal(Bits a, const Bits &b) {
    for (size_t bit = 0; bit < a.size(); ++bit)
      a[bit] = ~graph.addXor(a[bit], b[bit]);
    return gateOfBits(graph, Op::And, a);
  }

  Signal less(const Bits &a, const Bits &b, bool isSigned) {
    Signal result;
    for (size_t bit = 0; bit < a.size(); ++bit) {
      const bool swapped = isSigned && bit + 1 == a.size();
      const Signal low = ~a[bit].invertedIf(swapped);
      const Signal high = b[bit].invertedIf(swapped);
      const Signal decided = graph.addAnd(low, high);
      result = graph.addOr(decided, graph.addAnd(result, graph.addOr(low, high)));
    }
    return result;
  }

  Bits shift(Op op, Bits a, const Bits &distance) {
    const Signal fill = op == Op::SignedShiftRight ? a.back() : Signal{};
    if (op == Op::ShiftLeft)
      std::reverse(a.begin(), a.end());
    Signal tooFar;
    for (size_t stage = 0; stage < distance.size(); ++stage) {
      if (const uint64_t step = uint64_t{1} << stage; step < a.size()) {
        Bits moved(a.begin() + step, a.end());
        moved.resize(a.size(), fill);
        a = choose(distance[stage], moved, a);
      } else {
        tooFar = graph.addOr(tooFar, distance[stage]);
      }
    }
    if (op == Op::ShiftLeft)
      std::reverse(a.begin(), a.end());
    return choose(tooFar, Bits(a.size(), fill), a);
  }

  /// The words from `next` on whose addresses lie in the block at `base` that `address` spans.
  Bits lookUp(const Memory &memory, MemoryImage::const_iterator &next, uint64_t base,
              ArrayRef<Signal> address) {
    if (next == memory.image->end() || next->first > base + lowMask(address.size()))
      return Bits(memory.dataWidth);
    if (address.empty())
      return constantBits(next++->second, memory.dataWidth);
    const ArrayRef<Signal> inner = address.drop_back();
    Bits low = lookUp(memory, next, base, inner);
    const Bits high = lookUp(memory, next, base + (uint64_t{1} << inner.size()), inner);
    return choose(address.back(), high, std::move(low));
  }

private:
  LogicGraph &graph;
};

} // namespace

Bits constantBits(uint64_t value, unsigned width) {
  Bits bits(width);
  for (unsigned bit = 0; bit < width; ++bit)
    bits[bit] = Signal::constant(value >> bit & 1);
  return bits;
}

Signal gateOfBits(LogicGraph &graph, Op op, ArrayRef<Signal> operands) {
  if (operands.size() == 1)
    return operands[0].invertedIf(op == Op::Not);
  const Signal a = gateOfBits(graph, op, operands.take_front(operands.size() / 2));
  const Signal b = gateOfBits(graph, op, operands.drop_front(operands.size() / 2));
  return op == Op::And ? graph.addAnd(a, b) : op == Op::Or ? graph.addOr(a, b) : graph.addXor(a, b);
}

Bits muxOfBits(LogicGraph &graph, const Bits &select, std::vector<Bits> arms) {
  for (Signal condition : select) {
    for (size_t pair = 0; pair < arms.size() / 2; ++pair)
      arms[pair] = WordGates(graph).choose(condition, arms[2 * pair + 1], arms[2 * pair]);
    arms.resize(arms.size() / 2);
  }
  return arms[0];
}

Bits arithmeticOfBits(LogicGraph &graph, Op op, const Bits &a, const Bits &b) {
  WordGates gates(graph);
  Signal carry;
  switch (op) {
  case Op::Add: return gates.add(a, b, carry);
  case Op::Sub: return gates.subtract(a, b, carry);
  case Op::Mul: return gates.multiply(a, b, a.size());
  case Op::MulHigh: {
    const Bits product = gates.multiply(a, b, 2 * a.size());
    return {product.begin() + a.size(), product.end()};
  }
  case Op::Div: return gates.divide(a, b).first;
  case Op::Rem: return gates.divide(a, b).second;
  case Op::Equal: return {gates.equal(a, b)};
  case Op::Less:
  case Op::SignedLess: return {gates.less(a, b, op == Op::SignedLess)};
  default: return gates.shift(op, a, b);
  }
}

Bits romOfBits(LogicGraph &graph, const Memory &memory, const Bits &address) {
  if (!memory.image)
    return Bits(memory.dataWidth);
  auto next = memory.image->begin();
  return WordGates(graph).lookUp(memory, next, 0, address);
}

} // namespace gatec
