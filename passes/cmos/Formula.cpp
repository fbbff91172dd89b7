#include "passes/cmos/Formula.h"

#include "passes/cmos/Random.h"

namespace gatec::cmos {
namespace {

Signal identityOf(Connective connective) { return Signal::constant(connective == Connective::And); }

} // namespace

Formula Formula::join(Connective connective, const Formula &a, const Formula &b) {
  if (!a.isValid() || !b.isValid())
    return {};
  const Signal identity = identityOf(connective);
  if (a.isLeaf() && a.leaf().isConstant())
    return a.leaf() == identity ? b : a;
  if (b.isLeaf() && b.leaf().isConstant())
    return b.leaf() == identity ? a : b;

  Formula result = a;
  if (!a.firstOperand(connective)) {
    if (a.count == kCapacity)
      return {};
    std::copy_n(a.tokens.begin(), kCapacity - 1, result.tokens.begin() + 1);
    ++result.count;
  }
  const unsigned sizeOfA = result.count;
  for (unsigned at = b.firstOperand(connective); at < b.count; at = b.end(at)) {
    bool repeated = false;
    for (unsigned other = 1; b.isLeaf(at) && other < sizeOfA; other = result.end(other)) {
      if (result.leaf(other) == ~b.leaf(at))
        return Formula(~identity);
      repeated |= result.leaf(other) == b.leaf(at);
    }
    for (unsigned token = at; !repeated && token < b.end(at); ++token) {
      if (result.count == kCapacity)
        return {};
      result.tokens[result.count++] = b.tokens[token];
    }
  }
  if (result.count == sizeOfA)
    return a;
  result.tokens[0] = kInner | (connective == Connective::Or ? kIsOr : 0) | result.count;
  return result;
}

Formula Formula::exclusiveOr(Signal a, const Formula &b) {
  return join(Connective::And, join(Connective::Or, Formula(a), b),
              join(Connective::Or, Formula(~a), b.complement()));
}

unsigned Formula::parentOf(unsigned at) const {
  unsigned parent = at - 1;
  while (end(parent) <= at)
    --parent;
  return parent;
}

unsigned Formula::leafCount(unsigned at) const {
  unsigned leaves = 0;
  for (unsigned token = at, last = end(at); token < last; ++token)
    leaves += isLeaf(token);
  return leaves;
}

unsigned Formula::series(Connective side, unsigned at) const {
  if (isLeaf(at))
    return 1;
  unsigned sum = 0, longest = 0;
  forEachChild(at, [&](unsigned child) {
    const unsigned length = isLeaf(child) ? 1 : series(side, child);
    sum += length;
    longest = std::max(longest, length);
  });
  return connective(at) == side ? sum : longest;
}

bool Formula::fits(const Technology &technology) const {
  if (!isValid())
    return false;
  if (count - 1 <= std::min(technology.seriesDown, technology.seriesUp))
    return true;
  return series(Connective::And) <= technology.seriesDown &&
         series(Connective::Or) <= technology.seriesUp;
}

uint64_t Formula::hash(unsigned at) const {
  if (isLeaf(at))
    return scramble(tokens[at]);
  uint64_t sum = tokens[at];
  forEachChild(at, [&](unsigned child) { sum += hash(child); });
  return scramble(sum);
}

Formula Formula::complement() const {
  Formula result = *this;
  for (unsigned at = 0; at < count; ++at)
    result.tokens[at] ^= isLeaf(at) ? 1 : kIsOr;
  return result;
}

Formula Formula::subtree(unsigned at) const {
  Formula result;
  for (unsigned token = at, last = end(at); token < last; ++token)
    result.tokens[result.count++] = tokens[token];
  return result;
}

Selection Formula::allChildren(unsigned at) const {
  Selection selection{at};
  forEachChild(at, [&](unsigned child) { selection.children |= 1U << child; });
  return selection;
}

Formula Formula::selected(Selection selection) const {
  const Connective under = connective(selection.parent);
  Formula result(identityOf(under));
  forEachChild(selection.parent, [&](unsigned child) {
    if (selection.has(child))
      result = join(under, result, subtree(child));
  });
  return result;
}

Formula Formula::replaced(Selection selection, const Formula &with, unsigned at) const {
  if (selection.parent < at || selection.parent >= end(at))
    return subtree(at);
  Formula result = at == selection.parent ? with : Formula(identityOf(connective(at)));
  forEachChild(at, [&](unsigned child) {
    if (!selection.has(child))
      result = join(connective(at), result, replaced(selection, with, child));
  });
  return result;
}

Formula Formula::substituted(Signal signal, const Formula &with, unsigned at) const {
  if (isLeaf(at))
    return leaf(at) == signal ? with : leaf(at) == ~signal ? with.complement() : Formula(leaf(at));
  Formula result(identityOf(connective(at)));
  forEachChild(at, [&](unsigned child) {
    result = join(connective(at), result, substituted(signal, with, child));
  });
  return result;
}

} // namespace gatec::cmos
