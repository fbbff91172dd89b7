#pragma once

#include "backends/sim/StepCompiler.h"

namespace gatec {

/// Step plans as machine code in this process.
class NativeSteps {
public:
  /// Null on a processor for which there is no code generator, or if code may not be run.
  static std::unique_ptr<NativeSteps> generate(StepPlans plans, ArrayRef<MemoryStore> memories);
  virtual ~NativeSteps() = default;

  CompiledSteps steps{};
};

} // namespace gatec
