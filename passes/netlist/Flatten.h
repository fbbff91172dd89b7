#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Inlines every instance, leaving one module whose `scopes` record the hierarchy.
Design flatten(Design design);

} // namespace gatec
