#include "driver/VectorBatch.h"

namespace gatec {

VectorBatch::VectorBatch(const PortLogic &logic) : logic(logic) {
  hasUndefined =
      llvm::any_of(logic.graph.ports, [](auto &port) { return !port.undefined.empty(); });
  const unsigned railCount = hasUndefined ? 3 : 1;
  Field nextInput, nextOutput;
  for (auto [port, rails] : llvm::zip(logic.graph.ports, logic.ports)) {
    Field &next = port.isInput() ? nextInput : nextOutput;
    if (next.shift + port.width > 64)
      next = {next.group + (port.isInput() ? 1 : railCount)};
    fields.push_back({next.group, next.shift, lowMask(port.width)});
    const Bits *words[] = {&rails.value, &rails.undefined, &rails.floating};
    for (unsigned rail = 0; rail < (port.isInput() ? 1 : railCount); ++rail)
      for (unsigned bit = 0; bit < port.width; ++bit) {
        (port.isInput() ? inputs : roots).push_back((*words[rail])[bit]);
        (port.isInput() ? inputPlaces : rootPlaces)
            .push_back((next.group + rail) * 64 + next.shift + bit);
      }
    next.shift += port.width;
  }
  inputRows.resize((nextInput.group + 1) * 64);
  outputRows.resize((nextOutput.group + railCount) * 64);
}

void VectorBatch::prepare(bool native) {
  evaluator.emplace(logic.graph, inputs, roots, Evaluator::Options{.native = native});
  frame.emplace(*evaluator);
}

void VectorBatch::run() {
  if (runs == 0 || runs == Evaluator::kBlocksWorthNative)
    prepare(/*native=*/runs != 0);
  ++runs;
  for (size_t group = 0; group < inputRows.size(); group += 64)
    kernels.transposeLanes(&inputRows[group]);
  for (auto [lanes, place] : llvm::zip(frame->inputs(), inputPlaces))
    lanes = inputRows[place];
  frame->run();
  for (size_t root = 0; root < roots.size(); ++root)
    outputRows[rootPlaces[root]] = frame->root(root);
  for (size_t group = 0; group < outputRows.size(); group += 64)
    kernels.transposeLanes(&outputRows[group]);
}

} // namespace gatec
