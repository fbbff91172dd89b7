#pragma once

// A care set is a design with one output bit, which is 1 for the inputs on which results matter.

#include "driver/Load.h"
#include "ir/LogicGraph.h"

namespace gatec {

/// Refuses a table that leaves some inputs out, as they might be meant either way.
Design loadCareSet(const DesignSource &source);

/// Copies a combinational design with one output bit into `target`. Its inputs are found by name
/// among `ports`, whose signals are `inputs`. Where it gives x or E, that counts as 1.
Signal addCareSet(LogicGraph &target, const Design &care, ArrayRef<Port> ports,
                  ArrayRef<Bits> inputs);

} // namespace gatec
