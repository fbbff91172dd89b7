#include "passes/optimize/Collapse.h"

#include "passes/optimize/Function.h"

#include <map>
#include <numeric>
#include <set>

namespace gatec::aig {
namespace {

constexpr unsigned kMaxCollapsedSources = 16;
/// Bounds the memory and the time, as nodes times the bits of one truth table.
constexpr uint64_t kMaxCollapsedBits = uint64_t{1} << 28;

std::vector<Function> sinkFunctions(const LogicGraph &graph) {
  const Bits sources = graph.sources();
  std::vector<Function> functions(graph.size());
  functions[0] = Function::constant(sources.size(), false);
  for (unsigned index = 0; index < sources.size(); ++index)
    functions[sources[index].node()] = Function::variable(sources.size(), index);
  auto functionOf = [&](Signal signal) {
    return functions[signal.node()].invertedIf(signal.inverted());
  };
  for (uint32_t node = 0; node < graph.size(); ++node)
    if (graph.isAnd(node))
      functions[node] = functionOf(graph.left(node)) & functionOf(graph.right(node));
  std::vector<Function> sinks;
  for (const Signal sink : graph.sinks())
    sinks.push_back(functionOf(sink));
  return sinks;
}

/// A function and its inverse share their logic, so only the one that starts with 0 is kept.
Function normalised(const Function &function) { return function.invertedIf(function.atZero()); }

/// Picks, from the top down, the variable that leaves the fewest different functions to build.
std::optional<std::vector<unsigned>> expansionOrder(ArrayRef<Function> sinks, unsigned variables,
                                                    uint32_t mostNodes) {
  std::vector<unsigned> order(variables);
  std::iota(order.begin(), order.end(), 0);
  std::set<Function> open;
  for (const Function &sink : sinks)
    open.insert(normalised(sink));
  for (unsigned done = 0; done < variables; ++done) {
    std::optional<std::set<Function>> fewest;
    for (unsigned choice = done; choice < variables; ++choice) {
      std::set<Function> left;
      for (const Function &function : open)
        for (const bool value : {false, true})
          if (Function cofactor = normalised(function.cofactor(order[choice], value));
              !cofactor.isZero())
            left.insert(std::move(cofactor));
      if (!fewest || left.size() < fewest->size()) {
        fewest = std::move(left);
        std::swap(order[done], order[choice]);
      }
    }
    open = std::move(*fewest);
    if (open.size() > mostNodes / 4)
      return std::nullopt;
  }
  return order;
}

Signal addExpansion(LogicGraph &graph, const Function &function, const Bits &variables,
                    ArrayRef<unsigned> order, std::map<Function, Signal> &built) {
  const Function key = normalised(function);
  if (key.isZero())
    return Signal::constant(function.atZero());
  const auto [entry, isNew] = built.try_emplace(key);
  if (isNew) {
    order = order.drop_until([&](unsigned index) { return key.dependsOn(index); });
    auto addCofactor = [&](bool value) {
      return addExpansion(graph, key.cofactor(order.front(), value), variables, order, built);
    };
    const Signal ifOne = addCofactor(true), ifZero = addCofactor(false);
    entry->second = graph.addMux(variables[order.front()], ifOne, ifZero);
  }
  return entry->second.invertedIf(function.atZero());
}

/// Takes whichever of each function and its inverse factors into fewer nodes.
std::optional<Signal> addSmallerSum(LogicGraph &graph, const Function &function,
                                    const Bits &variables, uint32_t mostNodes) {
  auto sizeOf = [&](const Function &candidate) {
    LogicGraph trial;
    const Bits inputs = trial.addInput({.width = unsigned(variables.size())});
    return addFactored(trial, candidate, inputs, mostNodes / 4) ? trial.andCount() : ~0U;
  };
  const bool invert = sizeOf(~function) < sizeOf(function);
  const std::optional<Signal> sum =
      addFactored(graph, function.invertedIf(invert), variables, mostNodes / 4);
  return sum ? std::optional(sum->invertedIf(invert)) : std::nullopt;
}

} // namespace
} // namespace gatec::aig

namespace gatec {

std::vector<LogicGraph> collapsedForms(const LogicGraph &graph, uint32_t mostNodes) {
  const unsigned variables = graph.sources().size();
  if (variables > aig::kMaxCollapsedSources ||
      uint64_t{std::max(graph.size(), mostNodes)} << variables > aig::kMaxCollapsedBits)
    return {};
  const std::vector<aig::Function> functions = aig::sinkFunctions(graph);

  std::vector<LogicGraph> forms;
  auto addForm = [&](function_ref<std::optional<Signal>(LogicGraph &, const Bits &, size_t)> add) {
    bool fits = true;
    LogicGraph form = graph.withLogic([&](LogicGraph &target, const Bits &sources) {
      Bits sinks(functions.size());
      for (size_t index = 0; fits && index < sinks.size(); ++index) {
        const std::optional<Signal> sink = add(target, sources, index);
        fits = sink && target.andCount() <= mostNodes;
        sinks[index] = sink.value_or(Signal());
      }
      return sinks;
    });
    if (fits)
      forms.push_back(std::move(form));
  };

  if (const auto order = aig::expansionOrder(functions, variables, mostNodes)) {
    std::map<aig::Function, Signal> built;
    addForm([&](LogicGraph &target, const Bits &sources, size_t index) {
      return aig::addExpansion(target, functions[index], sources, *order, built);
    });
  }
  addForm([&](LogicGraph &target, const Bits &sources, size_t index) {
    return aig::addSmallerSum(target, functions[index], sources, mostNodes);
  });
  return forms;
}

} // namespace gatec
