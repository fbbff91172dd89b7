#include "ir/Op.h"

#include <array>

namespace gatec {

StringRef opName(Op op) {
  static constexpr auto kNames = std::to_array<const char *>(
      {"input",    "const", "wire",   "slice",     "concat",   "sext",     "not",      "and",
       "or",       "xor",   "mux",    "add",       "sub",      "mul",      "mulhigh",  "div",
       "rem",      "eq",    "less",   "sless",     "shl",      "shr",      "sshr",     "tristate",
       "bus",      "pull",  "orelse", "undefined", "floating", "taint",    "register", "latch",
       "previous", "read",  "write",  "clear",     "delay",    "instance", "result"});
  static_assert(kNames.size() == kOpCount);
  return kNames[static_cast<unsigned>(op)];
}

} // namespace gatec
