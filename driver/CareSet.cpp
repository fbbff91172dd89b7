#include "driver/CareSet.h"

#include "driver/PortLogic.h"
#include "frontend/PortMatch.h"
#include "passes/prove/Search.h"

namespace gatec {

Design loadCareSet(const DesignSource &source) {
  PartialDesign loaded = loadPartialDesign(source);
  if (loaded.care)
    fail("bad-care-set", {source.path},
         "a care set gives 0 or 1 for every input, with none left out");
  return std::move(loaded.design);
}

Signal addCareSet(LogicGraph &target, const Design &care, ArrayRef<Port> ports,
                  ArrayRef<Bits> inputs) {
  const Place place{care.parts.front().place.file};
  const PortLogic logic(care);
  if (!logic.isCombinational || logic.graph.portBits(Direction::Output).size() != 1)
    fail("bad-care-set", place, "a care set has one output bit, and no state or loops");
  std::vector<Port> own = topPorts(care);
  llvm::erase_if(own, std::mem_fn(&Port::isOutput));
  const PortMatch match = matchPorts(own, ports);
  if (!match.doubts.empty() || !match.unmatched[0].empty())
    fail("port-mismatch", place,
         match.doubts.empty() ? "the design has no input " +
                                    formatv("\"{0}\"", own[match.unmatched[0][0]].name).str()
                              : match.doubts.front());
  Bits sources;
  for (auto [mine, theirs] : match.pairs)
    sources.push_back(inputs[theirs.port][theirs.bit]);
  const auto output = llvm::find_if(logic.graph.ports, std::mem_fn(&Port::isOutput));
  const PortLogic::Rails &rails = logic.ports[output - logic.graph.ports.begin()];
  return addAny(target,
                logic.graph.copyInto(target, sources, {rails.value[0], rails.undefined[0]}));
}

} // namespace gatec
