#include "passes/prove/DelayHazards.h"

#include "passes/logic/BitBlast.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/Races.h"
#include "passes/netlist/ResolveValues.h"

namespace gatec {

/// A loop of words is none if each bit only feeds later ones.
static std::optional<PartId> findLoopOfBits(const Design &flat) {
  if (!findLoops(flat.top()).empty())
    for (const StateBit &bit : bitBlast(flat, Fidelity::Hardware).state)
      if (bit.kind == StateBit::Kind::Feedback)
        return bit.part;
  return std::nullopt;
}

std::optional<Note> findDelayHazard(const Design &flat) {
  auto note = [&](PartId id, const char *fault) {
    const Part &part = flat.parts[id];
    return Note{(id ? part.describe() : "some logic") + " " + fault, part.place};
  };
  if (const std::optional<PartId> part = findLoopOfBits(flat))
    return note(*part, "is in a loop of gates");
  const Design timed = resolveValues(flat, {.keepDelays = true, .strictEdges = false});
  const Module &module = timed.top();
  if (llvm::none_of(module.cells, [](const Cell &cell) { return cell.op == Op::Delay; }))
    return std::nullopt;
  const std::optional<Race> race = findPossibleRace(module);
  return race ? std::optional(note(race->part, race->fault)) : std::nullopt;
}

} // namespace gatec
