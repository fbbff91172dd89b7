#pragma once

#include "driver/Load.h"

namespace gatec {

/// Writes any design as one tidy file for Logisim 2.7.1. A drawing from that same Logisim keeps its
/// parts, and so all of its behaviour. Any other design is rebuilt from what it computes, and
/// refused if the result is found to act otherwise.
void redrawForLogisim(const DesignSource &source, raw_ostream &out);
void redrawForLogisim(Design design, raw_ostream &out);

} // namespace gatec
