#include "passes/recover/Suspicions.h"

#include "ir/Builder.h"
#include "passes/evaluate/Patterns.h"
#include "passes/logic/BitBlast.h"
#include "passes/prove/Search.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {
namespace {

class WitnessFinder {
public:
  explicit WitnessFinder(const LogicGraph &graph) : graph(graph) {
    for (Signal source : graph.sources())
      positions.insert({source.node(), positions.size()});
  }

  /// "A=1, B=0", or nothing if the condition cannot hold.
  std::optional<std::string> find(Signal condition) {
    if (condition == Signal::constant(false))
      return std::nullopt;
    const SearchResult result = findInput(graph, condition, {.effort = 30'000, .smallest = true});
    if (result.answer != Answer::Yes)
      return std::nullopt;

    const std::vector<bool> matters = nodesBehind(graph, condition);
    std::vector<std::string> settings;
    auto mention = [&](Signal source, StringRef name) {
      if (matters[source.node()])
        settings.push_back(
            formatv("{0}={1:d}", name, result.sources[positions[source.node()]] ? 1 : 0));
    };
    for (const LogicPort &port : graph.ports)
      if (port.isInput())
        mention(port.bits.front(), port.name);
    for (const StateBit &bit : graph.state)
      if (!bit.name.empty())
        mention(bit.output, bit.name);
    return llvm::join(settings, ", ");
  }

private:
  const LogicGraph &graph;
  llvm::DenseMap<uint32_t, unsigned> positions;
};

} // namespace

std::vector<Diagnostic> confirm(ArrayRef<Suspicion> suspicions, Design flat) {
  if (suspicions.empty())
    return {};
  Builder builder(flat.top());
  const size_t firstProbe = builder.module.ports.size();
  // A condition that rests on a floating or unknown net proves nothing.
  for (const Suspicion &suspicion : suspicions)
    builder.output({formatv("\n{0}", builder.module.ports.size())},
                   builder.isOne(suspicion.condition));
  const LogicGraph graph = bitBlast(std::move(flat), Fidelity::Hardware);

  WitnessFinder finder(graph);
  std::vector<Diagnostic> findings;
  for (size_t index = 0; index < suspicions.size(); ++index)
    if (const auto witness = finder.find(graph.ports[firstProbe + index].bits.front())) {
      findings.push_back(suspicions[index].diagnostic);
      if (!witness->empty())
        findings.back().notes.push_back({"for example with " + *witness});
    }
  return findings;
}

} // namespace gatec
