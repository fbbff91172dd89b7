#pragma once

#include "ir/Llvm.h"

namespace gatec::cpp {

enum class RuntimePart { Machine, Trace, Main };

/// Pastes the portable headers that a part of an emitted model needs. Each is guarded, so that
/// several models can share a source file.
void writeRuntime(RuntimePart part, raw_ostream &out);

} // namespace gatec::cpp
