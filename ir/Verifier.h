#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// Throws an "invalid-ir" error for the first cell, port or memory that breaks the rules in Op.h
/// and Netlist.h. Also refuses a design that is too large or too deep to flatten.
void verify(const Design &design);

} // namespace gatec
