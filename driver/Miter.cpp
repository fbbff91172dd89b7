#include "driver/Miter.h"

#include "passes/evaluate/Patterns.h"

namespace gatec {

Miter::Miter(const DesignPair &pair)
    : pair(pair), shared(graph.addInput({.width = pair.inputCount})) {
  for (auto [side, copies] : llvm::zip(pair.sides, rails))
    copies = side.logic.graph.copyInto(graph, side.inputsFrom(shared), side.compared);
  differences = pair.addDifferences(graph, shared, rails[0], rails[1]);
}

bool Miter::agrees(const Bits &secondRails) {
  constexpr uint64_t kEffort = 10'000;
  const Signal differs = addAny(graph, pair.addDifferences(graph, shared, rails[0], secondRails));
  // Most guesses are wrong nearly everywhere, which one round of patterns shows.
  PatternSimulator patterns(graph);
  patterns.runRandom();
  return !patterns.word(differs) && findInput(graph, differs, {kEffort}).answer == Answer::No;
}

Bits Miter::secondRailsFor(const Bits &inputs) {
  const DesignPair::Side &second = pair.sides[1];
  return second.logic.graph.copyInto(graph, second.inputsFrom(inputs), second.compared);
}

Bits Miter::addMatters() {
  Bits opposite;
  for (const Signal rail : rails[0])
    opposite.push_back(~rail);
  return pair.addDifferences(graph, shared, rails[0], opposite);
}

std::vector<llvm::APInt> Miter::tabulate(ArrayRef<Signal> signals) const {
  const uint64_t rows = uint64_t{1} << shared.size();
  PatternSimulator patterns(graph);
  std::vector<std::vector<uint64_t>> words(signals.size());
  std::vector<uint64_t> inputs(shared.size());
  for (uint64_t first = 0; first < rows; first += 64) {
    for (size_t bit = 0; bit < inputs.size(); ++bit)
      inputs[bit] = countingWord(bit, first / 64);
    patterns.run(inputs);
    for (auto [column, signal] : llvm::zip(words, signals))
      column.push_back(patterns.word(signal));
  }
  std::vector<llvm::APInt> columns;
  columns.reserve(words.size());
  for (const std::vector<uint64_t> &column : words)
    columns.emplace_back(rows, column);
  return columns;
}

} // namespace gatec
