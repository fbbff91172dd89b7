#include "backends/kicad/Syntax.h"

#include <llvm/Support/xxhash.h>

namespace gatec::schematic {

std::string quote(StringRef text) {
  std::string quoted = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\')
      quoted += '\\';
    quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return quoted + '"';
}

std::string millimetres(Point point) {
  return formatv("{0:f2} {1:f2}", point.x * 1.27, point.y * 1.27);
}

std::string uuidOf(StringRef design, uint64_t number) {
  const uint64_t hash = llvm::xxHash64(design.str() + std::to_string(number));
  return formatv("{0:x-8}-{1:x-4}-4{2:x-3}-8000-{3:x-12}", hash >> 32, hash >> 16 & 0xffff,
                 hash & 0xfff, number);
}

std::string textEffects(StringRef more) {
  return formatv("(effects (font (size 1.27 1.27)){0}{1})", more.empty() ? "" : " ", more);
}

} // namespace gatec::schematic
