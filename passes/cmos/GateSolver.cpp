#include "passes/cmos/GateSolver.h"

namespace gatec::cmos {

void GateSolver::reset() {
  variables.clear();
  clauses.resize(1);
  occurrences.resize(1);
  trail.clear();
  decisions.clear();
  propagated = justified = conflicts = 0;
  stepCount = 0;
  assign(~addVariable(), kNoClause);
}

Signal GateSolver::addVariable(uint64_t tag) {
  const Signal signal = Signal::ofNode(variables.size());
  variables.push_back({tag});
  if (truth.size() <= signal.code) {
    truth.resize(2 * signal.code + 2);
    firstOccurrence.resize(truth.size());
  }
  for (const Signal literal : {signal, ~signal})
    firstOccurrence[literal.code] = truth[literal.code] = 0;
  ++stepCount;
  return signal;
}

void GateSolver::define(Signal output, ArrayRef<Signal> conjuncts) {
  variables[output.node()].definition = clauses.size();
  clauses.push_back({uint32_t(conjuncts.size() + 1)});
  clauses.push_back(output);
  for (const Signal conjunct : conjuncts)
    clauses.push_back(~conjunct);
}

Signal GateSolver::addAnd(ArrayRef<Signal> conjuncts) {
  const Signal output = addVariable();
  define(output, conjuncts);
  return output;
}

Signal GateSolver::addXor(Signal a, Signal b) {
  const Signal onlyA = addAnd({a, ~b}), onlyB = addAnd({~a, b});
  return ~addAnd({~onlyA, ~onlyB});
}

GateSolver::Clause GateSolver::store(ArrayRef<Signal> literals) {
  const Clause clause = clauses.size();
  clauses.push_back({uint32_t(literals.size())});
  for (const Signal literal : literals)
    clauses.push_back(literal);
  watch(clause);
  return clause;
}

void GateSolver::watch(Clause clause) {
  for (const Signal literal : literals(clause)) {
    ++stepCount;
    occurrences.push_back({clause, firstOccurrence[literal.code]});
    firstOccurrence[literal.code] = occurrences.size() - 1;
  }
}

void GateSolver::load(uint32_t variable, function_ref<void(Signal, uint64_t)> expand) {
  variables[variable].loaded = true;
  if (variables[variable].tag != 0)
    expand(Signal::ofNode(variable), variables[variable].tag);
  const Clause definition = variables[variable].definition;
  if (definition == kNoClause)
    return;
  watch(definition);
  for (size_t input = 1; input < literals(definition).size(); ++input)
    store({~literals(definition)[0], ~literals(definition)[input]});
}

void GateSolver::assign(Signal literal, Clause reason) {
  truth[literal.code] = true;
  variables[literal.node()].reason = reason;
  variables[literal.node()].level = decisions.size();
  trail.push_back(literal);
}

GateSolver::Clause GateSolver::propagate(function_ref<void(Signal, uint64_t)> expand) {
  while (propagated < trail.size()) {
    const Signal falsified = ~trail[propagated++];
    if (!variables[falsified.node()].loaded)
      load(falsified.node(), expand);
    for (uint32_t at = firstOccurrence[falsified.code]; at != 0; at = occurrences[at].next) {
      ++stepCount;
      const Clause clause = occurrences[at].clause;
      unsigned open = 0;
      Signal last;
      for (const Signal literal : literals(clause))
        if (!isTrue(~literal)) {
          last = literal;
          if (++open == 2)
            break;
        }
      if (open == 0)
        return clause;
      if (open == 1 && !isTrue(last))
        assign(last, clause);
    }
  }
  return kNoClause;
}

// The oldest gates come first, as they are nearest to the facts and to any contradiction.
bool GateSolver::decide() {
  for (; justified < trail.size(); ++justified) {
    ++stepCount;
    const Clause definition = variables[trail[justified].node()].definition;
    if (definition == kNoClause ||
        llvm::any_of(literals(definition), [&](Signal literal) { return isTrue(literal); }))
      continue;
    std::optional<Signal> best;
    for (const Signal literal : literals(definition))
      if (!isTrue(~literal) &&
          (!best || variables[literal.node()].activity > variables[best->node()].activity))
        best = literal;
    decisions.push_back({uint32_t(trail.size()), justified});
    assign(*best, kNoClause);
    return true;
  }
  return false;
}

void GateSolver::learn(Clause conflict) {
  ++conflicts;
  SmallVector<Signal, 32> learnt(1);
  uint32_t backLevel = 0, unresolved = 0;
  size_t at = trail.size();
  for (Clause clause = conflict;; clause = variables[trail[at].node()].reason) {
    for (const Signal literal : literals(clause)) {
      ++stepCount;
      Variable &variable = variables[literal.node()];
      if (isTrue(literal) || variable.marked || variable.level == 0)
        continue;
      variable.marked = true;
      variable.activity = conflicts;
      if (variable.level == decisions.size()) {
        ++unresolved;
      } else {
        learnt.push_back(literal);
        backLevel = std::max(backLevel, variable.level);
      }
    }
    while (!variables[trail[--at].node()].marked) {
    }
    variables[trail[at].node()].marked = false;
    if (--unresolved == 0)
      break;
  }
  learnt[0] = ~trail[at];
  for (const Signal literal : learnt)
    variables[literal.node()].marked = false;

  propagated = decisions[backLevel].trailSize;
  justified = decisions[backLevel].justified;
  decisions.resize(backLevel);
  for (; trail.size() > propagated; trail.pop_back())
    truth[trail.back().code] = false;
  assign(learnt[0], store(learnt));
}

GateSolver::Answer GateSolver::solve(ArrayRef<Signal> facts, uint64_t limit,
                                     function_ref<void(Signal, uint64_t)> expand) {
  for (const Signal fact : facts) {
    if (isTrue(~fact))
      return Answer::Impossible;
    if (!isTrue(fact))
      assign(fact, kNoClause);
  }
  while (stepCount < limit) {
    const Clause conflict = propagate(expand);
    if (conflict != kNoClause && decisions.empty())
      return Answer::Impossible;
    if (conflict != kNoClause)
      learn(conflict);
    else if (!decide())
      return Answer::Possible;
  }
  return Answer::Unknown;
}

} // namespace gatec::cmos
