#pragma once

#include "backends/sim/StepCompiler.h"

namespace gatec {

/// Step plans as machine code in this process.
class NativeSteps {
public:
  /// Each set falls back on the next. Null if there are none, on a processor for which there is no
  /// code generator, or if code may not be run.
  static std::unique_ptr<NativeSteps> generate(std::vector<StepPlans> sets,
                                               ArrayRef<MemoryStore> memories);
  virtual ~NativeSteps() = default;

  CompiledSteps steps{};
};

} // namespace gatec
