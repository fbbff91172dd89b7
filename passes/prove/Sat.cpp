#include "passes/prove/Sat.h"

#include <cadical.hpp>

namespace gatec {
namespace {

struct MuxShape {
  Signal select;
  Signal ifOne;
  Signal ifZero;
};

/// Recognises a multiplexer or an XOR, which propagates far better as one gate than as three.
std::optional<MuxShape> matchMuxShape(const LogicGraph &graph, uint32_t node) {
  const Signal a = graph.left(node), b = graph.right(node);
  if (!a.inverted() || !b.inverted() || !graph.isAnd(a.node()) || !graph.isAnd(b.node()))
    return std::nullopt;
  const Signal first[] = {graph.left(a.node()), graph.right(a.node())};
  const Signal second[] = {graph.left(b.node()), graph.right(b.node())};
  for (unsigned i : {0, 1})
    for (unsigned j : {0, 1})
      if (first[i] == ~second[j])
        return MuxShape{first[i], ~first[1 - i], ~second[1 - j]};
  return std::nullopt;
}

} // namespace

/// CaDiCaL does not tell how many conflicts it met, but it offers each clause that it learns.
struct SatSolver::Engine : CaDiCaL::Learner {
  bool learning(int) override {
    ++conflicts;
    return false;
  }
  void learn(int) override {}

  CaDiCaL::Solver solver;
  uint64_t conflicts = 0;
};

SatSolver::SatSolver(const LogicGraph &graph, Use use)
    : engine(std::make_unique<Engine>()), graph(graph) {
  CaDiCaL::Solver &solver = engine->solver;
  if (use == Use::ManyEasyQuestions) {
    solver.configure("plain");
    solver.set("lucky", 0);
  }
  solver.set("quiet", 1);
  solver.set("profile", 0);
  solver.connect_learner(engine.get());
  require(Signal::constant(true));
}

SatSolver::~SatSolver() = default;

int SatSolver::literal(Signal signal) {
  int &variable = variables[signal.node()];
  if (!variable) {
    variable = ++lastVariable;
    if (graph.isAnd(signal.node()))
      pending.push_back(signal.node());
  }
  return signal.inverted() ? -variable : variable;
}

void SatSolver::addClause(std::initializer_list<int> literals) {
  for (int member : literals)
    engine->solver.add(member);
  engine->solver.add(0);
}

void SatSolver::addGateClauses(uint32_t node) {
  const int out = literal(Signal::ofNode(node));
  if (const std::optional<MuxShape> mux = matchMuxShape(graph, node)) {
    const int select = literal(mux->select), one = literal(mux->ifOne), zero = literal(mux->ifZero);
    addClause({-select, -one, out});
    addClause({-select, one, -out});
    addClause({select, -zero, out});
    addClause({select, zero, -out});
    if (one != -zero) {
      addClause({-one, -zero, out});
      addClause({one, zero, -out});
    }
    return;
  }
  const int a = literal(graph.left(node)), b = literal(graph.right(node));
  addClause({-out, a});
  addClause({-out, b});
  addClause({out, -a, -b});
}

int SatSolver::encode(Signal signal) {
  const int result = literal(signal);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows on the way.
  for (size_t next = 0; next < pending.size(); ++next)
    addGateClauses(pending[next]);
  pending.clear();
  return result;
}

void SatSolver::require(Signal signal) { addClause({encode(signal)}); }

Answer SatSolver::solve(ArrayRef<Signal> conditions, Budget &budget, uint64_t mostConflicts) {
  // A question costs something even without a conflict, as every variable may be assigned.
  constexpr unsigned kVariablesPerConflict = 500;
  constexpr int kSatisfiable = 10, kUnsatisfiable = 20;
  if (!budget.left)
    return Answer::Undecided;
  for (Signal condition : conditions)
    encode(condition);
  for (Signal condition : conditions)
    engine->solver.assume(literal(condition));
  engine->solver.limit("conflicts", std::min({budget.left, mostConflicts, uint64_t{INT32_MAX}}));
  const int status = engine->solver.solve();
  budget.spend(std::exchange(engine->conflicts, 0) + 1 +
               (status == kSatisfiable ? lastVariable / kVariablesPerConflict : 0));
  return status == kSatisfiable     ? Answer::Yes
         : status == kUnsatisfiable ? Answer::No
                                    : Answer::Undecided;
}

std::vector<bool> SatSolver::values(ArrayRef<Signal> sources) const {
  std::vector<bool> result;
  for (Signal source : sources) {
    const int variable = variables.lookup(source.node());
    result.push_back((variable && engine->solver.val(variable) > 0) != source.inverted());
  }
  return result;
}

} // namespace gatec
