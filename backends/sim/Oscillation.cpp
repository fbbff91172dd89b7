#include "backends/sim/Oscillation.h"

#include "passes/netlist/CellOrder.h"

#include <llvm/ADT/SetVector.h>

namespace gatec {

/// Leaves out the logic that merely follows an oscillating loop.
static std::vector<Value> firstBusyLoop(const Module &module, const std::vector<bool> &changing) {
  Module busy{.cells = module.cells};
  for (Value value = 0; value < busy.cells.size(); ++value)
    if (!changing[value] && (busy[value].op == Op::Delay || holdsValue(busy[value].op)))
      busy[value].operands.clear();
  for (std::vector<Value> &loop : findLoops(busy, [](Op) { return false; })) {
    llvm::erase_if(loop, [&](Value value) { return !changing[value]; });
    if (!loop.empty())
      return loop;
  }
  std::vector<Value> all;
  for (Value value = 0; value < changing.size(); ++value)
    if (changing[value])
      all.push_back(value);
  return all;
}

Diagnostic describeOscillation(const EventProgram &program, EventEngine engine,
                               std::vector<MemoryStore> memories) {
  constexpr size_t kMostNotes = 12;
  const Module &module = program.module();
  std::vector<EventEngine::Change> changes;
  engine.log = &changes;
  engine.logsDelays = true;
  engine.settle(memories.data());
  std::vector<bool> changing(module.cells.size());
  for (const EventEngine::Change &change : changes)
    changing[change.node] = true;

  llvm::SetVector<std::pair<uint32_t, PartId>> parts;
  for (Value value : firstBusyLoop(module, changing))
    parts.insert({module[value].scope, module[value].part});
  const std::vector<Part> &drawn = program.design.parts;
  Diagnostic result{"oscillation", drawn[parts.empty() ? 0 : parts.front().second].place,
                    "the circuit oscillates: a loop never settles"};
  for (auto [scope, id] : parts.getArrayRef().take_front(kMostNotes))
    result.notes.push_back({"the loop runs through " + drawn[id].describe() +
                                (scope ? " in " + module.scopePath(scope) : ""),
                            drawn[id].place});
  if (parts.size() > kMostNotes)
    result.notes.push_back({formatv("and {0} more parts", parts.size() - kMostNotes)});
  return result;
}

} // namespace gatec
