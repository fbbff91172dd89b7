#pragma once

#include "ir/LogicGraph.h"
#include "passes/cmos/Technology.h"

#include <array>

namespace gatec::cmos {

enum class Connective : uint8_t { And, Or };

inline Connective dualOf(Connective connective) {
  return connective == Connective::And ? Connective::Or : Connective::And;
}

/// Some children of one AND or OR in a formula.
struct Selection {
  unsigned parent = 0;
  /// A bit for the position of each child.
  uint32_t children = 0;

  bool has(unsigned child) const { return children >> child & 1; }
};

/// The pull-down network of one stage: a small tree of ANDs (series) and ORs (parallel) over
/// signals. It is stored in prefix order with the root at position 0, and never allocates.
class Formula {
public:
  static constexpr unsigned kCapacity = 23;

  /// A formula that outgrew the capacity. Whatever is made from it is invalid too.
  Formula() = default;
  explicit Formula(Signal leaf) : count(1) { tokens[0] = leaf.code; }
  /// Folds constants and repeated leaves, and merges nested connectives of one kind.
  static Formula join(Connective connective, const Formula &a, const Formula &b);
  static Formula exclusiveOr(Signal a, const Formula &b);

  bool isValid() const { return count != 0; }
  unsigned size() const { return count; }
  bool isLeaf(unsigned at = 0) const { return !(tokens[at] & kInner); }
  Signal leaf(unsigned at = 0) const { return {tokens[at]}; }
  Connective connective(unsigned at = 0) const { return Connective(tokens[at] >> 8 & 1); }
  /// The position after the subtree at `at`, which is that of its next sibling.
  unsigned end(unsigned at) const { return at + (isLeaf(at) ? 1 : tokens[at] & kSpan); }
  unsigned parentOf(unsigned at) const;

  template <typename Visit>
  void forEachChild(unsigned at, Visit visit) const {
    for (unsigned child = at + 1, last = end(at); child < last; child = end(child))
      visit(child);
  }
  template <typename Visit>
  void forEachLeaf(Visit visit) const {
    for (unsigned at = 0; at < count; ++at)
      if (isLeaf(at))
        visit(leaf(at));
  }

  unsigned leafCount(unsigned at = 0) const;
  /// The most transistors in series in the pull-down (And) or the pull-up (Or).
  unsigned series(Connective side, unsigned at = 0) const;
  bool fits(const Technology &technology) const;
  /// Equal for subtrees that differ only in the order of children.
  uint64_t hash(unsigned at = 0) const;

  /// The inverse function, by De Morgan's laws.
  Formula complement() const;
  /// The same tree over other signals. `rename` must keep different nodes apart.
  template <typename Rename>
  Formula renamed(Rename rename) const {
    Formula result = *this;
    for (unsigned at = 0; at < count; ++at)
      if (isLeaf(at))
        result.tokens[at] = rename(leaf(at)).code;
    return result;
  }
  Formula subtree(unsigned at) const;
  Selection allChildren(unsigned at = 0) const;
  Formula selected(Selection selection) const;
  Formula replaced(Selection selection, const Formula &with, unsigned at = 0) const;
  /// Puts `with` in place of `signal`, and its complement in place of the inverse.
  Formula substituted(Signal signal, const Formula &with, unsigned at = 0) const;

private:
  static constexpr uint32_t kInner = 1U << 31, kIsOr = 1 << 8, kSpan = 0xff;

  /// The position of the first token that `join` copies.
  unsigned firstOperand(Connective under) const { return !isLeaf() && connective() == under; }

  std::array<uint32_t, kCapacity> tokens;
  uint32_t count = 0;
};

} // namespace gatec::cmos
