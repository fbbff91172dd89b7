#include "passes/cmos/Map.h"

#include "passes/cmos/Annealer.h"
#include "passes/cmos/Cover.h"
#include "passes/cmos/Layout.h"
#include "passes/cmos/Tune.h"
#include "passes/optimize/Optimize.h"
#include "passes/prove/Equivalence.h"

namespace gatec {

MappedLogic mapToStages(const LogicGraph &graph, const MapOptions &options) {
  cmos::StageNetwork network = cmos::coverWithStages(optimize(graph), options.technology);
  if (TUNE(V, 0))
    fprintf(stderr, "cover %d\n", network.cost());
  cmos::Sample sample(network.sourceCount(), options.care);
  const cmos::Schedule schedule{
      TUNE(HOT, 0.4), TUNE(COLD, 0.12),
      uint64_t(TUNE(WORK, options.effort == Effort::Quick ? 0.02 : 0.5) * 1e9),
      uint64_t(TUNE(SEED, 1)), TUNE(SHARE, 1) != 0};
  network = cmos::Annealer(network, sample, schedule).run();
  if (TUNE(V, 0))
    fprintf(stderr, "cost %d\n", network.cost());
  MappedLogic logic = cmos::layOutTransistors(network);
  const LogicGraph built = graph.withLogic(
      [&](LogicGraph &target, const Bits &sources) { return logic.addTo(target, sources); });
  if (compareLogic(graph, built, options.care).verdict != Verdict::Equal)
    fail("internal", {.sheet = graph.name},
         "the transistors could not be proved equal to the logic");
  return logic;
}

} // namespace gatec
