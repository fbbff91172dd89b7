#include "passes/recover/Formulas.h"

namespace gatec::recover {

constexpr size_t kMaxDiagramSteps = 1'000'000;
constexpr size_t kMaxStageInputs = 4096;

[[noreturn]] static void refuseTangle(const Place &place) {
  fail("too-complex", place, "the devices joined to this one form too tangled a network");
}

Formulas::Formulas(const Place &place) : place(place) {
  // Variables count from 1, and later ones lie nearer the top of a diagram.
  for (Formula constant : {kNever, kAlways}) {
    decisions.push_back({0, constant, constant});
    intern({Op::Constant, 0, 0, constant, 0});
  }
}

Formulas::Diagram Formulas::decide(uint32_t variable, Diagram ifZero, Diagram ifOne) {
  if (ifZero == ifOne)
    return ifZero;
  const auto [entry, isNew] =
      uniqueDecisions.try_emplace({variable, ifZero, ifOne}, decisions.size());
  if (isNew)
    decisions.push_back({variable, ifZero, ifOne});
  return entry->second;
}

Formulas::Diagram Formulas::apply(Op op, Diagram a, Diagram b) {
  if (a > b)
    std::swap(a, b);
  if (a == b)
    return op == Op::Xor ? kNever : a;
  if (a == kNever)
    return op == Op::And ? a : b;
  if (a == kAlways && op != Op::Xor)
    return op == Op::And ? b : a;
  const std::tuple key(static_cast<uint32_t>(op), a, b);
  if (const auto known = applied.find(key); known != applied.end())
    return known->second;
  if (applied.size() > kMaxDiagramSteps)
    refuseTangle(place);

  const uint32_t top = std::max(decisions[a].variable, decisions[b].variable);
  auto split = [&](Diagram d) {
    return decisions[d].variable == top ? decisions[d] : Decision{top, d, d};
  };
  const Decision left = split(a);
  const Decision right = split(b);
  const Diagram ifZero = apply(op, left.ifZero, right.ifZero);
  const Diagram result = decide(top, ifZero, apply(op, left.ifOne, right.ifOne));
  applied[key] = result;
  return result;
}

Formula Formulas::intern(Node node) {
  const auto [entry, isNew] = byMeaning.try_emplace(node.meaning, nodes.size());
  if (isNew)
    nodes.push_back(node);
  else if (node.literals < nodes[entry->second].literals)
    nodes[entry->second] = node;
  return entry->second;
}

Formula Formulas::variable(Value value) {
  if (const auto known = variables.find(value); known != variables.end())
    return known->second;
  if (variables.size() == kMaxStageInputs)
    refuseTangle(place);
  const Formula made =
      intern({Op::Input, value, 0, decide(variables.size() + 1, kNever, kAlways), 1});
  // Claim the short spellings before a roundabout formula can.
  negation(made);
  if (variables.size() == 1)
    negation(combine(Op::Xor, variables.begin()->second, made));
  variables[value] = made;
  return made;
}

Formula Formulas::negation(Formula a) {
  return intern({Op::Not, a, 0, apply(Op::Xor, nodes[a].meaning, kAlways), nodes[a].literals});
}

Formula Formulas::combine(Op op, Formula a, Formula b) {
  return intern({op, a, b, apply(op, nodes[a].meaning, nodes[b].meaning),
                 llvm::SaturatingAdd(nodes[a].literals, nodes[b].literals)});
}

void Formulas::collectOperands(Op op, Formula formula, SmallVector<Formula> &operands) const {
  constexpr size_t kWidestGate = 64;
  const Node &node = nodes[formula];
  for (Formula operand : {node.a, node.b})
    if (nodes[operand].op == op && !built.count(operand) && operands.size() < kWidestGate)
      collectOperands(op, operand, operands);
    else if (!llvm::is_contained(operands, operand))
      operands.push_back(operand);
}

Value Formulas::plain(Literal literal, Builder &builder) {
  if (!literal.inverted)
    return literal.value;
  const auto [entry, isNew] = inverses.try_emplace(literal.value);
  if (isNew)
    entry->second = builder.bitNot(literal.value);
  return entry->second;
}

/// Inversions move outwards where they can, so that a PMOS network reads as a NAND or a NOR.
Formulas::Literal Formulas::buildLiteral(Formula formula, Builder &builder) {
  const Node node = nodes[formula];
  if (node.op == Op::Constant)
    return {builder.constant(formula, 1), false};
  if (node.op == Op::Input)
    return {node.a, false};
  if (node.op == Op::Not) {
    const Literal inner = buildLiteral(node.a, builder);
    return {inner.value, !inner.inverted};
  }
  if (const auto known = built.find(formula); known != built.end())
    return known->second;

  SmallVector<Formula> operands;
  collectOperands(node.op, formula, operands);
  llvm::sort(operands);
  SmallVector<Literal> literals;
  for (Formula operand : operands)
    literals.push_back(buildLiteral(operand, builder));
  const bool dual = llvm::all_of(literals, [](Literal literal) { return literal.inverted; });
  SmallVector<Value> values;
  for (Literal literal : literals)
    values.push_back(dual ? literal.value : plain(literal, builder));
  const Op op = !dual ? node.op : node.op == Op::And ? Op::Or : Op::And;
  return built[formula] = {builder.gate(op, values), dual};
}

Value Formulas::build(Formula formula, Builder &builder) {
  return plain(buildLiteral(formula, builder), builder);
}

Value Formulas::buildShorter(Formula formula, Builder &builder) {
  const Formula opposite = negation(formula);
  if (nodes[formula].literals <= nodes[opposite].literals)
    return build(formula, builder);
  const Literal literal = buildLiteral(opposite, builder);
  return plain({literal.value, !literal.inverted}, builder);
}

} // namespace gatec::recover
