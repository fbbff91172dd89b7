#pragma once

#include "backends/bom/Catalogue.h"
#include "passes/discrete/Circuit.h"

namespace gatec {

/// One flat subcircuit, with a model of each part. Its ports are the input bits, then the output
/// bits, then the supply and the ground. A 0 V source ties an output to a rail or another port.
void writeSpice(const discrete::Circuit &circuit, const bom::Catalogue &catalogue,
                raw_ostream &out);

} // namespace gatec
