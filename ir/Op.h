#pragma once

#include "ir/Llvm.h"
#include "ir/portable/Operation.h"

namespace gatec {

constexpr unsigned kOpCount = static_cast<unsigned>(Op::InstanceOutput) + 1;

/// The name in the text form.
StringRef opName(Op op);

} // namespace gatec
