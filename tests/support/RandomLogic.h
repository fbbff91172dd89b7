#pragma once

#include "ir/LogicGraph.h"

namespace gatec::test {

/// ANDs, XORs and multiplexers over earlier signals, with the last `outputs` of them as outputs.
/// A constant and an inverted input come before those.
LogicGraph randomLogic(unsigned seed, unsigned inputs, unsigned gates, unsigned outputs);

} // namespace gatec::test
