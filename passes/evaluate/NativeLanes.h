#pragma once

#include "passes/evaluate/LaneProgram.h"
#include "passes/evaluate/Lanes.h"

namespace gatec {

/// A LaneProgram as AVX-512 machine code, which keeps its values in registers.
class NativeLaneCode {
public:
  using Entry = void (*)(Lanes *slots);

  /// Gives no entries where the processor or the system does not allow such code.
  explicit NativeLaneCode(const LaneProgram &program);
  ~NativeLaneCode();

  /// One for each of the program's `starts`.
  std::vector<Entry> entries;

private:
  struct Runtime;
  std::unique_ptr<Runtime> runtime;
};

} // namespace gatec
