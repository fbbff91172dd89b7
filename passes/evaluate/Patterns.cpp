#include "passes/evaluate/Patterns.h"

namespace gatec {

void PatternSimulator::propagate() {
  for (uint32_t node = 0; node < values.size(); ++node)
    if (graph.isAnd(node))
      values[node] = word(graph.left(node)) & word(graph.right(node));
}

void PatternSimulator::run(ArrayRef<uint64_t> sourceWords) {
  for (auto [source, given] : llvm::zip(sources, sourceWords))
    values[source.node()] = given;
  propagate();
}

// SplitMix64, which unlike the standard engines has no state worth setting up.
uint64_t PatternSimulator::randomWord() {
  uint64_t mixed = seed += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return mixed ^ mixed >> 31;
}

void PatternSimulator::runRandom() {
  const unsigned skew = round++ % 2 ? 1 + round / 2 % 5 : 0;
  const uint64_t mostlyOnes = randomWord();
  for (Signal source : sources) {
    uint64_t rare = randomWord();
    for (unsigned halving = 0; halving < skew; ++halving)
      rare &= randomWord();
    values[source.node()] = rare ^ mostlyOnes;
  }
  propagate();
}

void PatternSimulator::runNear(const std::vector<bool> &sourceValues) {
  for (size_t index = 0; index < sources.size(); ++index)
    values[sources[index].node()] = everyLane(sourceValues[index]);
  for (unsigned pattern = 1; pattern < 64 && !sources.empty(); ++pattern)
    values[sources[randomWord() % sources.size()].node()] ^= uint64_t{1} << pattern;
  propagate();
}

std::vector<bool> PatternSimulator::sourcesIn(unsigned pattern) const {
  std::vector<bool> result;
  for (Signal source : sources)
    result.push_back(word(source) >> pattern & 1);
  return result;
}

std::vector<bool> evaluateOnce(const LogicGraph &graph, const std::vector<bool> &sources,
                               ArrayRef<Signal> signals) {
  PatternSimulator patterns(graph);
  patterns.run(std::vector<uint64_t>(sources.begin(), sources.end()));
  std::vector<bool> result;
  for (Signal signal : signals)
    result.push_back(patterns.word(signal) & 1);
  return result;
}

std::vector<bool> nodesBehind(const LogicGraph &graph, ArrayRef<Signal> roots) {
  std::vector<bool> isRead(graph.size());
  for (Signal root : roots)
    isRead[root.node()] = true;
  for (uint32_t node = graph.size(); node-- > 0;)
    if (isRead[node] && graph.isAnd(node))
      isRead[graph.left(node).node()] = isRead[graph.right(node).node()] = true;
  return isRead;
}

} // namespace gatec
