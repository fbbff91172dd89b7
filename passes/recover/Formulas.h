#pragma once

#include "ir/Builder.h"

#include <llvm/ADT/DenseMap.h>

namespace gatec::recover {

/// An index into `Formulas`. Two formulas that mean the same have the same index.
using Formula = uint32_t;
constexpr Formula kNever = 0;
constexpr Formula kAlways = 1;

/// Boolean formulas over the one-bit cells of a module. Each keeps the shortest shape in which it
/// has been built, and a binary decision diagram, which tells its meaning.
class Formulas {
public:
  /// `place` is blamed if the diagrams outgrow their limit.
  explicit Formulas(const Place &place);

  Formula variable(Value value);
  Formula negation(Formula a);
  Formula both(Formula a, Formula b) { return combine(Op::And, a, b); }
  Formula either(Formula a, Formula b) { return combine(Op::Or, a, b); }

  /// Makes the gates for a formula.
  Value build(Formula formula, Builder &builder);
  /// The same for whichever of `formula` and its negation is the shorter.
  Value buildShorter(Formula formula, Builder &builder);

private:
  using Diagram = uint32_t;
  struct Decision {
    uint32_t variable;
    Diagram ifZero;
    Diagram ifOne;
  };
  struct Node {
    /// Constant, Input, Not, And, Or or Xor.
    Op op;
    /// For an Input, `a` is the cell.
    uint32_t a;
    uint32_t b;
    Diagram meaning;
    uint64_t literals;
  };
  struct Literal {
    Value value;
    bool inverted;
  };

  Diagram decide(uint32_t variable, Diagram ifZero, Diagram ifOne);
  Diagram apply(Op op, Diagram a, Diagram b);
  Formula intern(Node node);
  Formula combine(Op op, Formula a, Formula b);
  void collectOperands(Op op, Formula formula, SmallVector<Formula> &operands) const;
  Literal buildLiteral(Formula formula, Builder &builder);
  Value plain(Literal literal, Builder &builder);

  const Place &place;
  std::vector<Decision> decisions;
  llvm::DenseMap<std::tuple<uint32_t, Diagram, Diagram>, Diagram> uniqueDecisions;
  llvm::DenseMap<std::tuple<uint32_t, Diagram, Diagram>, Diagram> applied;
  std::vector<Node> nodes;
  llvm::DenseMap<Diagram, Formula> byMeaning;
  llvm::DenseMap<Value, Formula> variables;
  llvm::DenseMap<Formula, Literal> built;
  llvm::DenseMap<Value, Value> inverses;
};

} // namespace gatec::recover
