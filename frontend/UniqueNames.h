#pragma once

#include "ir/Llvm.h"

namespace gatec {

/// Makes port names unique. A label that stands once is kept whatever its position; a repeated
/// one gains "_2", "_3" and so on; an empty one becomes the fallback at the same position.
std::vector<std::string> uniqueNames(ArrayRef<std::string> labels, ArrayRef<std::string> fallbacks);

} // namespace gatec
