#pragma once

#include "ir/Llvm.h"
#include "ir/portable/Operation.h"

namespace gatec {

/// The name in the text form.
StringRef opName(Op op);

} // namespace gatec
