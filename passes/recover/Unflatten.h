#pragma once

#include "ir/Netlist.h"

namespace gatec {

/// The innermost scope that holds both.
uint32_t commonScope(const Module &flat, uint32_t a, uint32_t b);

/// What one scope calls a value.
struct LocalName {
  std::string text;
  /// The scope offers the value to its parent, whether or not anything there reads it.
  bool exported = false;
};

/// The reverse of flatten(): each scope that holds any logic becomes a module, with a port for each
/// value that crosses its edge. Copies of one subcircuit that come out equal share a module. Each
/// scope must come after its parent. `partScopes` gives the scope of each part after the first.
Design unflatten(Design flat, ArrayRef<uint32_t> partScopes,
                 function_ref<LocalName(Value, uint32_t scope)> nameOf);

} // namespace gatec
