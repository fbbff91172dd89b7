#include "passes/optimize/Optimize.h"

namespace gatec {

LogicGraph optimize(const LogicGraph &graph) { return graph.withoutDeadNodes(); }

} // namespace gatec
