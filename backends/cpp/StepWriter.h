#pragma once

#include "passes/schedule/StepPlan.h"

namespace gatec::cpp {

/// Writes a step as a function of the slots `s` and the memories `m`, after its tables.
void writeStep(const StepPlan &plan, StringRef name, raw_ostream &out);

/// Writes `inline constexpr TYPE NAME[] = {...};`, wrapped, in the narrowest type if none is given.
void writeNumbers(StringRef type, StringRef name, ArrayRef<uint64_t> numbers, raw_ostream &out);

} // namespace gatec::cpp
